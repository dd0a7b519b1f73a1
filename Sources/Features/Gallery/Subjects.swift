import EffectModel
import LiveReload
import MediaIO
import Rendering
import StitchFXHost
import Support

/// A picture that effects can be drawn over. Keep it for as long as another process may open its `source`.
final class Subject: Encodable, Sendable {
    private enum CodingKeys: CodingKey { case id, title, pixels, scale, revision, isVideo }

    let id, title: String
    let source: InputSource
    let pixels: SIMD2<Float>
    let scale: Float
    let revision: Int
    let isVideo: Bool
    /// What names it in a catalog and for an image param. An upload has none that lasts.
    let reference: FilePath
    let upload: FileDescriptor?

    /// A file that cannot be read is offered all the same, so that drawing it says why.
    init(_ reference: FilePath, id: String, title: String, revision: Int = 0, upload: FileDescriptor? = nil) throws {
        self.reference = reference
        self.id = id
        self.title = title
        self.revision = revision
        self.upload = upload
        source = try InputSource(reference.string)
        pixels = (try? source.pixelSize()) ?? [1, 1]
        scale = source.scale
        isVideo = source.path.map(Video.isNamed) ?? false
    }
}

/// The page names a picture by its id, so that no path ever comes from it.
final class Subjects: Sendable {
    static let uploadByteLimit = 20_000_000
    private static let uploadSideLimit = 3072
    private static let keptUploadCount = 8

    private let input: InputSource
    private let files: ProjectFiles
    private let known = Locked<[FilePath: Subject]>([:])
    private let uploads = Locked<[Subject]>([])

    init(input: InputSource, files: ProjectFiles) {
        self.input = input
        self.files = files
    }

    /// The `--input`, if there is one, then the bundled ones, and then those that the catalogs name.
    func offered(in snapshot: ProjectSnapshot) -> [Subject] {
        let references =
            [input.reference].compactMap(\.self) + BundledSubject.allCases.map(\.reference) + snapshot.pictures
        return known.withLock { known in
            references.uniqued(by: \.self).compactMap { reference in
                let revision = snapshot.assetRevisions[reference] ?? 0
                if known[reference]?.revision != revision {
                    let (id, title) = names(
                        of: reference, besides: known.filter { $0.key != reference }.map(\.value.id))
                    known[reference] = try? Subject(reference, id: id, title: title, revision: revision)
                }
                return known[reference]
            }
        }
    }

    func subject(_ id: String, in snapshot: ProjectSnapshot) throws -> Subject {
        func find(in subjects: [Subject]) -> Subject? { subjects.first { $0.id == id } }
        // The library that gave the page the id has made most of them known.
        guard let subject = find(in: uploads.value + known.value.values) ?? find(in: offered(in: snapshot)) else {
            throw Diagnostic("there is no picture '\(id)'; choose another, or upload it again")
        }
        return subject
    }

    func add(upload png: [UInt8]) throws -> Subject {
        let title = "Your picture"
        _ = try Picture(fileContents: png, name: title, largestSide: Self.uploadSideLimit)
        let file = try FilePath(title).attempt("store") {
            let file = try FileDescriptor.anonymousFile(labelled: "stitchfx-subject")
            try file.write(png)
            return file
        }
        let subject = try Subject(file.sharedPath, id: "upload-\(UUID())", title: title, upload: file)
        uploads.withLock { $0 = $0.suffix(Self.keptUploadCount - 1) + [subject] }
        return subject
    }

    /// Neither tells of a folder outside the project.
    private func names(of reference: FilePath, besides taken: [String]) -> (id: String, title: String) {
        if let name = BundledSubject(reference: reference)?.rawValue {
            return (name, name.prefix(1).uppercased() + name.dropFirst())
        }
        if reference == input.reference { return ("input", reference.name) }
        let spelling = files.spelling(of: reference)
        let id = spelling.isAbsolute ? spelling.name : spelling.string
        return (sequence(first: id) { $0 + "+" }.first { !taken.contains($0) }!, reference.name)
    }
}
