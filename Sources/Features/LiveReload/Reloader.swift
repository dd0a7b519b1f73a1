import Dispatch
import EffectLoader
import EffectModel
import EffectProject
import Rendering
import Support

/// Brings the builds into line with the files. Events say only when to look: what is built follows from comparing bytes,
/// so no order of events, and no loss of them, can mislead it. It is used on its queue alone.
final class Reloader: @unchecked Sendable {
    private let options: WatchOptions
    private let workers: WorkerPool
    private let queue: DispatchQueue
    private let publish: (ProjectSnapshot) -> Void
    private let monitor: ChangeMonitor
    private let versions = FileVersions()
    private let processes = DispatchGroup()
    private var files: [WatchedFile] = []
    private var assets: [FilePath: (version: FileVersion, revision: Int)] = [:]
    private var catalogs = CatalogSet()
    private var listingFaults: [Diagnostic] = []
    private var watchingFault: Diagnostic?
    private var unsaved: UnsavedText
    /// Nil allows all.
    private var allowedPlugins: Set<FilePath>?
    private var lastRevision = 0
    /// Started ahead of the next save, so that its build does not wait for a program to load.
    private var spare: BuildProcess?
    private var isStopped = false
    private var isPublicationScheduled = false

    init(
        _ options: WatchOptions, workers: WorkerPool, queue: DispatchQueue, publish: @escaping (ProjectSnapshot) -> Void
    ) {
        self.options = options
        self.workers = workers
        self.queue = queue
        self.publish = publish
        unsaved = options.unsaved
        allowedPlugins = options.allowedPlugins
        monitor = ChangeMonitor(options, queue: queue)

    }

    func start() throws {
        monitor.onChange = { [weak self] in self?.scan(listing: $0) }
        scan(listing: true)
        guard let watchingFault else { return }
        stop().wait()
        throw watchingFault
    }

    /// The group is empty once the processes are gone.
    func stop() -> DispatchGroup {
        isStopped = true
        monitor.stop()
        for file in files { file.restartBuild() }
        if let spare = spare.take() { dismiss(spare) }
        return processes
    }

    func follow(_ text: UnsavedText) {
        if exchange(&unsaved, with: text) != text { scan(listing: false) }
    }

    func allow(plugin: FilePath) {
        allowedPlugins?.insert(plugin.canonical)
        scan(listing: true)
    }

    func setDrawingFaults(_ faults: [Diagnostic], of effect: LiveEffect) {
        guard let file = files.first(where: { $0.path == effect.file }),
            let present = file.effects[effect.name], present.revision == effect.revision,
            present.drawingFaults != faults
        else { return }
        file.effects[effect.name]?.drawingFaults = faults
        publishSnapshot()
    }

    private func scan(listing: Bool) {
        guard !isStopped else { return }
        if listing || !listingFaults.isEmpty { list() }
        versions.startPass(unsaved: unsaved)
        let paths = files.map(\.path)
        let prober = FileProber(unsaved: unsaved)
        catalogs = CatalogSet(unsaved: unsaved)
        for file in files { file.refresh(from: versions, catalogs: catalogs, prober: prober) }
        let pictures = makeSnapshot().pictures.filter { BundledSubject(reference: $0) == nil }
        for path in options.assets + pictures where !versions[path].hasSameBytes(as: assets[path]?.version) {
            assets[path] = (versions[path], nextRevision())
        }
        startBuilds()
        do {
            if try monitor.watch(versions.paths, catalogsOf: paths, lookupsOf: prober) {
                monitor.rescan(after: .milliseconds(0))
            }
            watchingFault = nil
        } catch {
            watchingFault = error as? Diagnostic
            monitor.rescan(after: .seconds(1))
        }
        publishSnapshot()
    }

    private func list() {
        monitor.findFolders()
        // A library that is damaged or half copied no longer looks like a plugin.
        var listed = files.filter { !$0.effects.isEmpty && $0.path.kind == .library }
        var calls: [FilePath: [ShaderCall]] = [:]
        do {
            try options.root.requireReadable()
            let project = try Project(at: options.root, settings: options.render.engine.compiler)
            listed += project.targets.flatMap { target in
                target.files.filter { !$0.isPlugin || allowedPlugins?.contains($0.canonical) != false }.map {
                    WatchedFile(path: $0.normalized, settings: target.settings, chosenNames: options.render.chosenNames)
                }
            }
            listingFaults = project.unreadable
            calls = readCalls(in: project)
        } catch {
            listingFaults = [Diagnostic(explaining: error)]
            // A damaged configuration takes no picture away.
            if let file = listingFaults[0].place?.file, file.name == Configuration.fileName {
                return monitor.watchForListing([file])
            }
        }
        var earlier = Dictionary(uniqueKeysWithValues: files.map { ($0.path, $0) })
        files = listed.uniqued(by: \.path).filter(\.path.isRegularFile).sorted { $0.path < $1.path }.map { file in
            earlier[file.path]?.settings == file.settings ? earlier.removeValue(forKey: file.path)! : file
        }
        for gone in earlier.values { gone.restartBuild() }
        for file in files { file.calls = calls[file.path] ?? [] }
    }

    /// The calls that may draw each Metal file's effects. The files that they and the targets come from are watched from now.
    private func readCalls(in project: Project) -> [FilePath: [ShaderCall]] {
        guard !options.render.engine.compiler.isComplete else { return [:] }
        monitor.watchForListing(project.definitionFiles + SwiftCallsRequest(of: project).files.map(\.path))
        // Guesses serve where the Swift cannot be read, and `check` says why.
        guard let calls = ProjectCalls.ifReadable(in: project, warn: { _ in }) else { return [:] }
        let pairs = project.targets.enumerated().flatMap { number, target in
            let own = calls.calls(named: nil, into: [number])
            return target.files.filter { $0.kind == .metal }.map { ($0.normalized, own) }
        }
        return Dictionary(pairs, uniquingKeysWith: +)
    }

    /// A file that was itself edited or is open in an editor goes first, and does not wait for builds that a header or the start has caused.
    /// Optimising waits for all of them.
    private func startBuilds() {
        let cores = ProcessInfo.processInfo.activeProcessorCount
        for isEdited in [true, false] {
            for file in files
            where file.needsBuild
                && (file.editedLine != nil || file.inputs.sources[file.path]?.isUnsaved == true) == isEdited
            {
                guard !file.inputs.mayBeHalfSaved else {
                    monitor.rescan(after: .milliseconds(250))
                    continue
                }
                guard files.count(where: \.isBuilding) < (isEdited ? cores * 2 : cores) else { break }
                file.needsBuild = false
                do { try startBuild(of: file, isOptimizing: false) } catch {
                    file.fail(.whole, [Diagnostic(explaining: error)])
                }
            }
        }
        guard !files.contains(where: \.isBuilding) else { return }
        // Not at once, while the new picture is being drawn.
        queue.asyncAfter(deadline: .now() + .milliseconds(200)) { [weak self] in self?.startSpare() }
        for file in files where file.needsOptimizing && files.count(where: { $0.build != nil }) < cores {
            file.needsOptimizing = false
            try? startBuild(of: file, isOptimizing: true)
        }
    }

    private func startSpare() {
        guard spare == nil && !isStopped else { return }
        spare = try? BuildProcess(program: options.program, output: .kept)
        if options.buildsWebPrograms { spare?.send(.rehearsal) }
    }

    private func dismiss(_ process: BuildProcess) {
        process.cancel()
        DispatchQueue(label: "build").async(group: processes) { _ = process.follow { _ in } }
    }

    private func startBuild(of file: WatchedFile, isOptimizing: Bool) throws {
        // Its effects are kept, since it may yet be filled.
        if file.inputs.sources[file.path]?.bytes == [] && !file.effects.isEmpty {
            throw Diagnostic("the file is empty", at: SourcePlace(file: file.path))
        }
        var engine = options.render.engine
        engine.compiler = file.settings
        engine.compiler.unsaved = unsaved
        let texts = file.calls.isEmpty ? [] : file.inputs.sources.values.compactMap(\.bytes)
        let calls = file.calls.filter { call in
            file.bindings[call.name ?? ""] != nil
                || texts.contains { isMentioned(call.name ?? "", in: $0) && call.name != nil }
        }
        let request = BuildRequest(
            path: file.path, engine: engine, calls: calls, chosenNames: options.render.chosenNames,
            editedLine: file.editedLine, isOptimizing: isOptimizing,
            wantsWebPrograms: options.buildsWebPrograms && !isOptimizing)
        let waiting = isOptimizing ? nil : spare.take().flatMap { $0.isAlive ? $0 : nil }
        let process = try waiting ?? BuildProcess(program: options.program, output: .kept)
        process.send(request)
        file.build = RunningBuild(process, isOptimizing: isOptimizing)
        DispatchQueue(label: "build").async(group: processes) { [self] in
            let crash = process.follow { reply in
                let reply = describing(reply, of: request.path)
                update(after: process) { $0.take(reply, revision: self.nextRevision) }
            }
            update(after: process) {
                $0.finishBuild(crash: crash)
                return true
            }
        }
    }

    /// Adds a plugin's effects to its reply. It blocks, so it is not for the queue.
    private func describing(_ reply: BuildRequest.Reply, of path: FilePath) -> BuildRequest.Reply {
        guard case .pluginBuilt(let library, _) = reply.outcome else { return reply }
        var reply = reply
        do {
            reply.outcome = .pluginBuilt(library: library, effects: try workers.describe(library: library))
        } catch {
            let message = Diagnostic(explaining: error).message.replacing(library.string, with: path.string)
            reply.outcome = .failed(.whole, [Diagnostic(message, at: SourcePlace(file: path))])
        }
        return reply
    }

    /// Does nothing if the build has been cancelled. If `change` returns false, the build starts again.
    private func update(after process: BuildProcess, _ change: @escaping @Sendable (WatchedFile) -> Bool) {
        queue.async { [self] in
            guard let file = files.first(where: { $0.build?.process === process }) else { return }
            if !change(file) { file.restartBuild() }
            if file.build == nil { scan(listing: false) } else { schedulePublication() }
        }
    }

    /// A snapshot holds every effect, so replies that come in a burst share one.
    private func schedulePublication() {
        guard !exchange(&isPublicationScheduled, with: true) else { return }
        queue.async { [self] in
            isPublicationScheduled = false
            publishSnapshot()
        }
    }

    private func nextRevision() -> Int {
        lastRevision += 1
        return lastRevision
    }

    private func publishSnapshot() { publish(makeSnapshot()) }

    private func makeSnapshot() -> ProjectSnapshot {
        var snapshot = ProjectSnapshot(of: files)
        snapshot.add(catalogs.chains(of: snapshot.effects, in: options.root.isFolder ? options.root : nil))
        snapshot.assetRevisions = assets.mapValues(\.revision)
        snapshot.faults = listingFaults + [watchingFault].compactMap(\.self)
        return snapshot
    }
}
