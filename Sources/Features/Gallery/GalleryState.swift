import CodeGen
import LiveReload
import Rendering
import Support

/// Something that the gallery shows.
enum GalleryItem {
    /// A scene's code never changes.
    static let sceneRevision = 1

    case effect(LiveEffect)
    case scene(SceneKind)
}

/// What the gallery shows, and the sessions to tell when that changes.
final class GalleryState: Sendable {
    let project: LiveProject
    let files: ProjectFiles
    let isBundled: Bool
    let subjects: Subjects
    let warn: DiagnosticHandler
    private let sceneFaults = Locked<[SceneKind: [Diagnostic]]>([:])
    private let sessions = Locked<[ObjectIdentifier: ClientSession]>([:])

    init(project: LiveProject, isBundled: Bool, warn: @escaping DiagnosticHandler) {
        self.project = project
        self.isBundled = isBundled
        self.warn = warn
        files = ProjectFiles(at: project.options.root)
        subjects = Subjects(input: project.options.render.input, files: files)
    }

    var options: RenderOptions {
        var options = project.options.render
        options.engine.compiler.unsaved = project.unsaved
        return options
    }

    /// A request about an effect, as the project is now.
    func request(to task: InspectionRequest.Task, on effect: LiveEffect, options: RenderOptions? = nil)
        -> InspectionRequest
    {
        InspectionRequest(
            task: task, effect: effect.name, file: effect.file, options: options ?? self.options, files: files,
            runsAllPlugins: project.options.allowedPlugins == nil)
    }

    var scenes: [SceneKind] { isBundled && !options.engine.usesGPU ? SceneKind.allCases : [] }

    func item(named name: String, in snapshot: ProjectSnapshot? = nil) throws -> GalleryItem {
        if let effect = (snapshot ?? project.snapshot)[name] { return .effect(effect) }
        guard let scene = scenes.first(where: { $0.rawValue == name }) else {
            throw Diagnostic("there is no effect '\(name)'")
        }
        return .scene(scene)
    }

    func effect(named name: String, in snapshot: ProjectSnapshot? = nil) throws -> LiveEffect {
        guard case .effect(let effect) = try item(named: name, in: snapshot) else {
            throw Diagnostic("'\(name)' is a scene of many effects; open one of them")
        }
        return effect
    }

    /// Waits, for half a minute at most, until the effect is not being built.
    func effectOnceBuilt(named name: String) throws -> LiveEffect {
        let deadline = ContinuousClock.now + .seconds(30)
        while true {
            let latest = try effect(named: name)
            guard latest.state == .building, ContinuousClock.now < deadline else { return latest }
            Thread.sleep(for: .milliseconds(10))
        }
    }

    func subject(_ id: String) throws -> Subject { try subjects.subject(id, in: project.snapshot) }

    /// Why a browser cannot draw it by itself, if it cannot. This completes "the effect".
    func obstacle(toWebGL effect: LiveEffect) -> String? {
        if case .inexpressible(let reason) = effect.program { return reason }
        return options.settings.contains { $0.parameter(of: effect.description)?.type == .data }
            ? "takes data from a file" : nil
    }

    func faults(of scene: SceneKind) -> [Diagnostic] { sceneFaults.withLock { $0[scene] ?? [] } }

    /// Marks it stale, or with no `faults` takes the mark off.
    func report(_ faults: [Diagnostic], drawing item: GalleryItem) {
        switch item {
        case .effect(let effect): project.report(faults, drawing: effect)
        case .scene(let scene):
            sceneFaults.withLock { $0[scene] = faults }
            notifySessions()
        }
    }

    func add(_ session: ClientSession) { sessions.withLock { $0[ObjectIdentifier(session)] = session } }
    func remove(_ session: ClientSession) { sessions.withLock { $0[ObjectIdentifier(session)] = nil } }
    func notifySessions() { for session in sessions.value.values { session.sendLibrary() } }
}

extension ProjectSnapshot {
    /// Grows with new code, and with a new input picture.
    func revision(of item: GalleryItem) -> Int {
        guard case .effect(let effect) = item else { return GalleryItem.sceneRevision }
        return assetRevisions.values.reduce(effect.revision, +)
    }
}
