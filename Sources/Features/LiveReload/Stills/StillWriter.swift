import Dispatch
import MediaIO
import Rendering
import Support

/// Draws each effect of a live project when it changes, and keeps its PNG current. Its state is for its queue alone.
package final class StillWriter: @unchecked Sendable {
    /// What became of an effect's latest still.
    package enum Outcome: Equatable, Sendable {
        case drawn(in: Duration, to: FilePath?, warning: Diagnostic?)
        case failed([Diagnostic])
    }

    /// Is told of each change. The warnings are nil until every file has built.
    package typealias Observer = (ProjectSnapshot, _ stills: [String: Outcome], _ warnings: [Diagnostic]?) -> Void

    /// After this long a frame no longer counts against the cores, so that endless loops hold up no other effect.
    private static let timeSlice = DispatchTimeInterval.milliseconds(500)

    private let queue = DispatchQueue(label: "stills")
    private let warn: DiagnosticHandler
    private var observer: Observer?
    private var folder: StillFolder?
    /// Held while a file is written.
    private let isStopped = Locked(false)
    private var requests: StillRequests
    private var snapshot = ProjectSnapshot()
    private var started: [String: (version: StillRequests.Version, libraries: [FilePath])] = [:]
    private var finished: [String: Outcome] = [:]
    /// The frames that count against the cores, by their serial numbers.
    private var running: Set<Int> = []
    private var frameCount = 0
    private var isUpdateScheduled = false

    /// With no `folder`, it draws and writes nothing.
    package init(options: RenderOptions, folder: FilePath?, warn: @escaping DiagnosticHandler) throws {
        self.warn = warn
        requests = try StillRequests(options, warn: warn)
        self.folder = try folder.map { try StillFolder(path: $0, inputs: options.inputPaths) }
    }

    package func follow(_ project: LiveProject, observer: @escaping Observer) {
        self.observer = observer
        project.subscribe { [self] snapshot in
            queue.async { [self] in
                self.snapshot = snapshot
                scheduleUpdate(project)
            }
        }
    }

    /// No file is written after this, and none is left half written.
    package func stop() { isStopped.withLock { $0 = true } }

    /// An update goes through every effect, so changes that come in a burst share one.
    private func scheduleUpdate(_ project: LiveProject) {
        guard !exchange(&isUpdateScheduled, with: true) else { return }
        queue.async { [self] in
            isUpdateScheduled = false
            if !isStopped.value { update(project) }
        }
    }

    private func update(_ project: LiveProject) {
        let stills = snapshot.stills
        let names = Set(stills.map(\.name))
        started = started.filter { names.contains($0.key) }
        finished = finished.filter { names.contains($0.key) }
        var waiting: [(still: Still, version: StillRequests.Version)] = []
        for still in stills where still.isBuilt {
            let version = requests.version(of: still, in: snapshot)
            if started[still.name]?.version != version {
                started[still.name] = nil
                finished[still.name] = nil
            }
            // An optimised library may finish what the interpreter is slow at, or ran out of time for.
            if started[still.name]?.libraries != still.libraries && !isDrawn(still) { waiting.append((still, version)) }
        }
        let freeCores = max(ProcessInfo.processInfo.activeProcessorCount - running.count, 0)
        for (still, version) in waiting.sorted(by: { $0.still.revision > $1.still.revision }).prefix(freeCores) {
            draw(still, version, for: project)
        }
        let isWhole = !snapshot.isBuilding && snapshot.brokenFiles.isEmpty && !snapshot.effects.isEmpty
        observer?(snapshot, finished, isWhole ? requests.unusedSettings(among: stills) : nil)
    }

    private func isDrawn(_ still: Still) -> Bool {
        if case .drawn = finished[still.name] { true } else { false }
    }

    private func draw(_ still: Still, _ version: StillRequests.Version, for project: LiveProject) {
        started[still.name] = (version, still.libraries)
        frameCount += 1
        running.insert(frameCount)
        queue.asyncAfter(deadline: .now() + Self.timeSlice) { [self, frameCount] in
            if running.remove(frameCount) != nil { scheduleUpdate(project) }
        }
        let request = Result { try requests.request(for: still, version: version, warn: warn) }
        let path = folder?.path(of: still.name)
        DispatchQueue(label: "still").async { [self, frameCount] in
            let result = Result {
                let (picture, time) = try project.workers.draw(request.get())
                return (
                    Outcome.drawn(in: time, to: path, warning: path.flatMap(picture.clampWarning)),
                    try path.map { _ in try picture.pngBytes() }
                )
            }
            queue.async { [self] in
                running.remove(frameCount)
                if started[still.name]?.version == version && !isDrawn(still) { finish(still, result, for: project) }
                scheduleUpdate(project)
            }
        }
    }

    private func finish(
        _ still: Still, _ result: Result<(Outcome, [UInt8]?), any Error>, for project: LiveProject
    ) {
        // A chain's failure cannot be laid on one of its effects.
        if !still.isChain {
            let faults = if case .failure(let error) = result { error.diagnostics } else { [Diagnostic]() }
            project.report(faults, drawing: still.steps[0])
        }
        do {
            let (outcome, png) = try result.get()
            try isStopped.withLock {
                if !$0, let png { try folder?.write(png, of: still.name, sparing: snapshot.pictures) }
            }
            finished[still.name] = outcome
        } catch {
            finished[still.name] = .failed(error.diagnostics)
        }
    }
}
