import CodeGen
import EffectModel
import EffectProject
import LiveReload
import Rendering
import Support

/// The `Library` of protocol.d.ts.
struct LibraryMessage: Encodable {
    /// The effects as an earlier message encoded them. A save changes few, and a project may have hundreds.
    struct Encodings {
        fileprivate var byName: [String: (version: Entry.Version, json: [UInt8])] = [:]
    }

    /// All but `effects`, which `json(reusing:)` adds.
    private enum CodingKeys: CodingKey {
        case type, project, isBuilding, canSave, hasSource, clampsEdges, chains, broken, subjects, catalogVersions
    }

    /// A diagnostic, or one of its notes.
    fileprivate struct Message: Encodable, Equatable {
        let severity: Diagnostic.Severity
        let message: String
        let file: FilePath?
        let line, column: Int?
    }

    /// The state of an effect's build, and what the page may do with it.
    fileprivate struct Status: Encodable, Equatable {
        var revision = GalleryItem.sceneRevision
        var state = "current"
        var diagnostics: [Message] = []
        var canSaveDefaults = false
        var buildMs: Double?
        var reads: [Uniform]?
        var duration: Float?
        var parts: [String]?
        var frame: SIMD2<Float>?
        var obstacle: String?
    }

    /// One object with the members of both.
    fileprivate struct Entry: Encodable {
        /// All that it is made from.
        struct Version: Equatable {
            let status: Status
            var bound: BoundEffect?
            var subjects: [[String]] = []
        }

        let name: String
        let version: Version
        let listing: () -> EffectListing

        func encode(to encoder: any Encoder) throws {
            try listing().encode(to: encoder)
            try version.status.encode(to: encoder)
        }
    }

    /// A file whose faults belong to no effect.
    private struct Broken: Encodable {
        let file: FilePath
        let diagnostics: [Message]
    }

    private let type = "library"
    private let project: String?
    private let isBuilding, canSave, hasSource, clampsEdges: Bool
    private var effects: [Entry] = []
    private var chains: [EffectListing] = []
    private var broken: [Broken] = []
    private let subjects: [Subject]
    /// So that an edit to a warm-up list, which changes no build, still makes the page ask for its findings again.
    private var catalogVersions: [String?] = []

    /// An export's has nothing of the builds or the machine, and its `snapshot` has only what is exported.
    init(of snapshot: ProjectSnapshot, in gallery: GalleryState, export: GalleryExport.Options? = nil) {
        let files = gallery.files
        let subjects = gallery.subjects.offered(in: snapshot)
        func messages(_ diagnostics: [Diagnostic]) -> [Message] {
            diagnostics.flatMap {
                let message = Message(
                    severity: $0.severity, message: $0.message, file: ($0.place?.file).map(files.spelling),
                    line: $0.place?.line, column: $0.place?.column)
                return [message] + messages($0.notes)
            }
        }
        func place(_ place: SourcePlace) -> SourcePlace {
            let file = files.spelling(of: place.file)
            return SourcePlace(file: export != nil && file.isAbsolute ? FilePath(file.name) : file, line: place.line)
        }
        func id(of picture: FilePath) -> FilePath { FilePath(subjects.first { $0.reference == picture }?.id ?? "") }

        let subjectIDs = subjects.map { [$0.id, String(describing: $0.reference)] }
        self.subjects = subjects
        project = gallery.isBundled ? nil : files.name
        isBuilding = snapshot.isBuilding
        canSave = !gallery.isBundled && export == nil
        hasSource = export?.includesSource ?? true
        clampsEdges = gallery.options.view.edge == .clamp
        effects = snapshot.effects.map { effect in
            var status = Status(
                reads: effect.uniformsUsed, frame: effect.bound.viewSize, obstacle: gallery.obstacle(toWebGL: effect))
            if export == nil {
                let (state, faults): (String, [Diagnostic]) =
                    switch effect.state {
                    case .building: ("building", [])
                    case .current: ("current", effect.bound.mismatches)
                    case .stale(let faults): ("stale", faults)
                    }
                (status.state, status.diagnostics) = (state, messages(faults))
                status.revision = snapshot.revision(of: .effect(effect))
                status.canSaveDefaults = !gallery.isBundled
                status.buildMs = effect.buildTime / .milliseconds(1)
            }
            return Entry(
                name: effect.name, version: Entry.Version(status: status, bound: effect.bound, subjects: subjectIDs)
            ) {
                EffectListing(effect.bound, at: place(effect.place), naming: id)
            }
        }
        chains = snapshot.chains.map { EffectListing($0.bound, at: place($0.bound.entry.place), naming: id) }
        guard export == nil else { return }
        catalogVersions = Set(snapshot.effects.compactMap(\.catalog)).sorted().map { path in
            gallery.project.unsaved[path].map { "\($0.hashValue)" } ?? path.stamp?.version
        }
        effects += gallery.scenes.map { scene in
            let faults = gallery.faults(of: scene)
            let status = Status(
                state: faults.isEmpty ? "current" : "stale", diagnostics: messages(faults),
                duration: scene.longestDuration, parts: scene.parts,
                obstacle: "is a scene of many layers")
            return Entry(name: scene.rawValue, version: Entry.Version(status: status)) { EffectListing(scene) }
        }
        broken =
            (snapshot.faults.isEmpty
                ? [] : [Broken(file: FilePath(files.name), diagnostics: messages(snapshot.faults))])
            + snapshot.brokenFiles.map {
                Broken(file: files.spelling(of: $0.path), diagnostics: messages($0.diagnostics))
            }
    }

    func json(reusing encodings: inout Encodings) throws -> [UInt8] {
        let entries = try effects.map { entry in
            let known = encodings.byName[entry.name].flatMap { $0.version == entry.version ? $0.json : nil }
            return (entry.name, (version: entry.version, json: try known ?? entry.json()))
        }
        encodings.byName = Dictionary(entries) { $1 }
        return try Array(#"{"effects":["#.utf8) + entries.map(\.1.json).joined(separator: ",".utf8) + "],".utf8
            + json().dropFirst()
    }
}

/// The `Program` of protocol.d.ts.
struct ProgramMessage: Encodable {
    private let source: String
    private let mayNotEnd: Bool

    init(of effect: LiveEffect) throws {
        guard case .source(let source, let loops) = effect.program else {
            throw Diagnostic("'\(effect.name)' has no program for WebGL2")
        }
        self.source = source
        mayNotEnd = !loops.isEmpty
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
