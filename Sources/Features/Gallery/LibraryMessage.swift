import EffectModel
import LiveReload
import Rendering
import Support

/// The `Library` of protocol.d.ts.
struct LibraryMessage: Encodable {
    /// A diagnostic, or one of its notes.
    private struct Message: Encodable {
        let severity: Diagnostic.Severity
        let message: String
        let file: FilePath?
        let line, column: Int?
    }

    /// The state of an effect's build, and what the page may do with it.
    private struct Status: Encodable {
        let revision: Int
        let state: String
        let diagnostics: [Message]
        var canSaveDefaults = false
        var buildMs: Double?
        var reads: [Uniform]?
        var duration: Float?
    }

    /// One object with the members of both.
    private struct Entry: Encodable {
        let listing: EffectListing
        let status: Status

        func encode(to encoder: any Encoder) throws {
            try listing.encode(to: encoder)
            try status.encode(to: encoder)
        }
    }

    /// A file whose faults belong to no effect.
    private struct Broken: Encodable {
        let file: FilePath
        let diagnostics: [Message]
    }

    private let type = "library"
    private let project: String?
    private let isBuilding: Bool
    private let effects: [Entry]
    private let broken: [Broken]
    private let subjects: [Subject]

    init(of gallery: GalleryState) {
        let snapshot = gallery.project.snapshot
        let files = gallery.files
        func messages(_ diagnostics: [Diagnostic]) -> [Message] {
            diagnostics.flatMap {
                let message = Message(
                    severity: $0.severity, message: $0.message, file: ($0.place?.file).map(files.spelling),
                    line: $0.place?.line, column: $0.place?.column)
                return [message] + messages($0.notes)
            }
        }
        let live = snapshot.effects.map { effect in
            let (state, faults): (String, [Diagnostic]) =
                switch effect.state {
                case .building: ("building", [])
                case .current: ("current", effect.bound.mismatches)
                case .stale(let faults): ("stale", faults)
                }
            let status = Status(
                revision: snapshot.revision(of: .effect(effect)), state: state, diagnostics: messages(faults),
                canSaveDefaults: !gallery.isBundled, buildMs: effect.buildTime / .milliseconds(1),
                reads: effect.uniformsUsed)
            let place = SourcePlace(file: files.spelling(of: effect.place.file), line: effect.place.line)
            return Entry(listing: EffectListing(effect.description, at: place), status: status)
        }
        let scenes = gallery.scenes.map { scene in
            let faults = gallery.faults(of: scene)
            let status = Status(
                revision: GalleryItem.sceneRevision, state: faults.isEmpty ? "current" : "stale",
                diagnostics: messages(faults), duration: scene.longestDuration)
            return Entry(listing: EffectListing(scene), status: status)
        }
        project = gallery.isBundled ? nil : files.name
        isBuilding = snapshot.isBuilding
        effects = live + scenes
        broken =
            (snapshot.faults.isEmpty
                ? [] : [Broken(file: FilePath(files.name), diagnostics: messages(snapshot.faults))])
            + snapshot.brokenFiles.map {
                Broken(file: files.spelling(of: $0.path), diagnostics: messages($0.diagnostics))
            }
        subjects = gallery.subjects.offered
    }
}

extension LiveEffect {
    /// A Metal function may take the whole layout and use little of it. A plugin that names none may use any.
    fileprivate var uniformsUsed: [Uniform] {
        guard !file.isPlugin else {
            return Uniform.allCases.filter { description.reads.isEmpty || description.reads.contains($0) }
        }
        let used = zip(bound.signature.declaration.arguments, bound.signature.sources).filter(\.0.isUsed).map(\.1)
        return Uniform.allCases.filter { used.contains(.uniform($0)) }
    }
}
