import Dispatch
import DynamicChecks
import EffectModel
import EffectProject
import StaticChecks
import Support

/// Keeps one project checked as its text changes. Each change starts a run and cancels the last. Any thread may use it.
///
/// A run first publishes what reading shows. After a pause it draws the open files' effects, and then the rest.
final class ProjectSession: Sendable {
    /// The check of one version of the text.
    private struct Run {
        let documents: Documents
        let cancellation = Cancellation()
        let start = FileStamp.now
    }

    private struct State {
        var run = Run(documents: Documents())
        /// The latest that has ended, and the generation of its text.
        var outcome: (generation: Int, result: Result<Analysis, any Error>)?
        var hasRunPublished = false
        /// Whether the editor has errors that came ahead of their run.
        var hasEarlyErrors = false
        /// The files that have been edited since `outcome`.
        var edited: Set<FilePath> = []
        var waiting: [DispatchSemaphore] = []
        var isStopped = false
    }

    /// How long a run may go on after the edited file is read, before that file's errors are published ahead of it.
    private static let patience = DispatchTimeInterval.milliseconds(35)
    private static let pauseBeforeDrawing = DispatchTimeInterval.milliseconds(250)
    private static let pollInterval = DispatchTimeInterval.seconds(1)

    /// A folder, or one file of effects.
    let root: FilePath
    let reads: MetalReads
    let preview: Preview
    private let server: ServerContext
    private let state = Locked(State())
    private let readingQueue = DispatchQueue(label: "reading")
    private let drawingQueue = DispatchQueue(label: "drawing")

    init(at root: FilePath, in server: ServerContext) {
        self.root = root
        self.server = server
        reads = MetalReads(toolchain: server.toolchain)
        preview = Preview(of: root, in: server)
        poll(with: DiskPoll())
    }

    /// It may be of earlier text.
    var latest: Analysis? { try? state.withLock(\.outcome)?.result.get() }

    /// Waits for that of this text, or of later text.
    func analysis(of documents: Documents) throws -> Analysis {
        while true {
            let ended = DispatchSemaphore(value: 0)
            let result: Result<Analysis, any Error>? = state.withLock { state in
                if state.isStopped { return .failure(CancellationError()) }
                if let outcome = state.outcome, outcome.generation >= documents.generation { return outcome.result }
                state.waiting.append(ended)
                return nil
            }
            if let result { return try result.get() }
            ended.wait()
        }
    }

    /// Checks text that the editor does not have, and tells no one.
    func analysis(supposing documents: Documents) throws -> Analysis {
        let check = try check(
            Run(documents: documents), by: reads.pass(over: documents.unsaved, cancellation: Cancellation()))
        return try Analysis(of: check, in: documents, sweeps: [:], options: server.options.check)
    }

    /// `file` is the canonical path of one that was opened, edited or closed. With no `documents`, only the disk has.
    func update(to documents: Documents? = nil, at file: FilePath? = nil, isEdited: Bool = false) {
        let started: Run? = state.withLock { state in
            guard !state.isStopped else { return nil }
            state.run.cancellation.cancel()
            state.run = Run(documents: documents ?? state.run.documents)
            state.hasRunPublished = false
            if let file, isEdited { state.edited.insert(file) }
            return state.run
        }
        guard let run = started else { return }
        let pass = reads.pass(over: run.documents.unsaved, cancellation: run.cancellation)
        if let file, file.isMetalOrHeader { compile(file, aheadOf: run, by: pass) }
        readingQueue.async { self.read(run, by: pass) }
        if let documents { preview.follow(documents) }
    }

    func stop() {
        state.withLock { state in
            state.isStopped = true
            state.run.cancellation.cancel()
            for waiter in exchange(&state.waiting, with: []) { waiter.signal() }
        }
        preview.stop()
    }

    // MARK: A run

    private func check(_ run: Run, by pass: MetalReads.Pass) throws -> ProjectCheck {
        try run.cancellation.check()
        return try ProjectCheck(
            at: root, settings: server.settings(with: run.documents), runsPlugins: false, reader: pass,
            cancellation: run.cancellation)
    }

    /// Starts clang while the project is still being listed. If the rest is slow, as it is when many files include an edited
    /// header, this file's errors do not wait for it.
    private func compile(_ edited: FilePath, aheadOf run: Run, by pass: MetalReads.Pass) {
        let queue = DispatchQueue(label: "edited file")
        queue.async { [self] in
            let unit = reads.reader(of: edited)?.unit
            if let unit { _ = try? pass.declarations(in: unit.file, settings: unit.settings) }
            queue.asyncAfter(deadline: .now() + Self.patience) { [self] in
                guard !run.cancellation.isCancelled, !state.withLock(\.hasRunPublished),
                    let errors = try? compileErrors(of: unit?.file.canonical ?? edited, in: run, by: pass)
                else { return }
                publish(early: errors, in: edited, of: run)
            }
        }
    }

    /// Other findings are left in view, unless errors come or go.
    private func publish(early errors: [Finding], in file: FilePath, of run: Run) {
        let hadErrors = latest?.findings.contains { $0.code == .compile && $0.place.file.canonical == file } ?? false
        state.withLock { state in
            guard !run.cancellation.isCancelled, !state.hasRunPublished,
                hadErrors || state.hasEarlyErrors || !errors.isEmpty
            else { return }
            state.hasEarlyErrors = true
            server.diagnostics.publish(errors, of: root, in: run.documents, onlyIn: file)
        }
    }

    private func compileErrors(of path: FilePath, in run: Run, by pass: MetalReads.Pass) throws -> [Finding] {
        let project = try Project(at: root, settings: server.settings(with: run.documents)).passingOverUnbuiltFiles()
            .project
        let index = try ProjectIndex(
            of: project, reader: pass, where: { file, _ in file.kind == .metal && file.canonical == path })
        let check = try CompletenessCheck(index)
        return try FilteredFindings(check.findings().filter { $0.code == .compile }, in: check, isPedantic: false) {
            _ in false
        }
        .reported.filter { $0.code == .compile }.flatMap(\.separated)
    }

    private func read(_ run: Run, by pass: MetalReads.Pass) {
        let result = Result {
            let check = try check(run, by: pass)
            reads.keepOnly(thoseOf: pass)
            return try Analysis(of: check, in: run.documents, sweeps: untouchedSweeps(), options: server.options.check)
        }
        publish(result, of: run)
        guard let analysis = try? result.get() else { return }
        drawingQueue.asyncAfter(deadline: .now() + Self.pauseBeforeDrawing) { [weak self] in
            self?.draw(analysis, in: run)
        }
    }

    /// Those that no edit has come near. They stay in view until their effects are drawn again.
    private func untouchedSweeps() -> [EffectDeclaration.ID: SweepResult] {
        let edited = state.withLock(\.edited)
        let touched = Set(
            reads.all.filter { !$0.sources.isDisjoint(with: edited) }.flatMap { $0.lastDeclarations?.effects ?? [] }
                .map(\.id))
        return (latest?.sweeps ?? [:]).filter { id, sweep in
            !touched.contains(id) && !sweep.findings.contains { edited.contains($0.place.file.canonical) }
        }
    }

    private func draw(_ analysis: Analysis, in run: Run) {
        var sweeps = analysis.sweeps
        do {
            for isOpen in [true, false] {
                try run.cancellation.check()
                let new = try analysis.check.sweep(options: server.options.check) {
                    (run.documents.open[$0.file.canonical] != nil) == isOpen
                }
                guard !new.isEmpty else { continue }
                sweeps.merge(new) { $1 }
                publish(
                    .success(
                        try Analysis(
                            of: analysis.check, in: run.documents, sweeps: sweeps, options: server.options.check)),
                    of: run)
                if isOpen { server.client.refresh("codeLens") }
            }
        } catch {
            if !run.cancellation.isCancelled {
                server.client.showOnce(ResponseError(explaining: error).message, as: .error)
            }
        }
    }

    private func publish(_ result: Result<Analysis, any Error>, of run: Run) {
        state.withLock { state in
            guard !run.cancellation.isCancelled else { return }
            state.outcome = (run.documents.generation, result)
            state.hasRunPublished = true
            state.hasEarlyErrors = false
            state.edited = []
            do {
                server.diagnostics.publish(try result.get().findings, of: root, in: run.documents)
            } catch {
                // A damaged configuration has a place, and a missing compiler has none.
                let fault = Diagnostic(explaining: error)
                let findings = fault.place.map { [Finding(.unreadable, effect: nil, error: error, orAt: $0)] }
                server.diagnostics.publish(findings ?? [], of: root, in: run.documents)
                server.client.showOnce(fault.placeAndMessage, as: .error)
            }
            for waiter in exchange(&state.waiting, with: []) { waiter.signal() }
        }
    }

    // MARK: The disk

    private func poll(with earlier: DiskPoll) {
        DispatchQueue(label: "poll").asyncAfter(deadline: .now() + Self.pollInterval) { [self] in
            let (run, isIdle, isStopped) = state.withLock { ($0.run, $0.hasRunPublished, $0.isStopped) }
            guard !isStopped else { return }
            var disk = earlier
            if isIdle, disk.hasChanged(watchedPaths.filter { run.documents.unsaved[$0] == nil }, orSince: run.start) {
                update()
            }
            poll(with: disk)
        }
    }

    /// What the last run read, and the folders where more could appear.
    private var watchedPaths: Set<FilePath> {
        let files = state.withLock { state -> [FilePath] in
            do {
                guard let project = try state.outcome?.result.get().check.completeness.index.project else { return [] }
                return project.files(of: Set(FileKind.allCases)) + project.definitionFiles
                    + CatalogSet.locations(applyingTo: root.isFolder ? root.appending(Catalog.fileName) : root)
            } catch {
                return error.diagnostics.compactMap(\.place?.file)
            }
        }
        let folders = root.isFolder ? (try? FileTree(at: root) { _ in false })?.folders ?? [] : [root.parent]
        return Set(files + folders + reads.all.flatMap(\.sources))
    }
}
