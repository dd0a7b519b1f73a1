import Dispatch
import EffectWorkers
import ImageFiles
import LiveReload
import Support
import Synchronization

/// Draws each effect of a project when it changes, and keeps its PNG current. Its state is for its queue alone.
final class Stills: @unchecked Sendable {
    static let flag = Flag(name: "--out", value: "DIR", summary: "The folder in which to keep each effect's NAME.png")

    /// After this long a frame no longer counts against the cores, so that endless loops hold up no other effect.
    private static let turn = DispatchTimeInterval.milliseconds(500)

    private let queue = DispatchQueue(label: "stills")
    private lazy var resizes = DispatchSource.makeSignalSource(signal: SIGWINCH, queue: queue)
    private let workers: Workers
    private let folder: String?
    private let inputs: Set<String>
    /// Held while a file is written.
    private let isStopped = Mutex(false)
    private var orders: StillOrders
    private var report: WatchReport
    private var snapshot = ProjectSnapshot()
    private var started: [String: (recipe: StillOrders.Recipe, library: String)] = [:]
    private var finished: [String: WatchReport.Still] = [:]
    private var turns: Set<Int> = []
    private var turnCount = 0

    init(_ call: Invocation, workers: Workers, report: WatchReport) throws {
        (self.workers, self.report) = (workers, report)
        (folder, orders) = (call[Self.flag], try StillOrders(call))
        let values = try call.all(.set).map { try Setting($0, for: .set).value }
        inputs = Set((call.all(.input) + values).map(canonicalPath))
        guard let folder else { return }
        guard makeFolder(folder) else { throw Diagnostic(cannot: "make the folder", folder) }
        guard isFolder(folder) else { throw WrongCall("--out takes a folder, and '\(folder)' is a file") }
    }

    /// `remark` is added to the report's heading.
    func follow(_ project: LiveProject, remark: String?) {
        if let remark { report.heading += "; \(remark)" }
        resizes.setEventHandler { [self] in report.redraw() }
        resizes.activate()
        project.subscribe { [self] snapshot in
            queue.async { [self] in
                self.snapshot = snapshot
                started = started.filter { snapshot[$0.key] != nil }
                finished = finished.filter { snapshot[$0.key] != nil }
                advance(project)
            }
        }
    }

    /// No file is written after this, and none is left half written.
    func stop() { isStopped.withLock { $0 = true } }

    private func advance(_ project: LiveProject) {
        guard !isStopped.withLock({ $0 }) else { return }
        for effect in snapshot.effects.sorted(by: { $0.revision > $1.revision }) where effect.isBuilt {
            let recipe = orders.recipe(for: effect, in: snapshot)
            if started[effect.name]?.recipe != recipe { (started[effect.name], finished[effect.name]) = (nil, nil) }
            // A tuned library may finish what the interpreter is slow at, or ran out of time for.
            guard started[effect.name]?.library != effect.library, !isDrawn(effect) else { continue }
            if turns.count < ProcessInfo.processInfo.activeProcessorCount { draw(effect, recipe, for: project) }
        }
        let isWhole = !snapshot.isBuilding && snapshot.brokenFiles.isEmpty && !snapshot.effects.isEmpty
        report.show(snapshot, stills: finished, warnings: isWhole ? orders.strays(among: snapshot.effects) : nil)
    }

    private func isDrawn(_ effect: LiveEffect) -> Bool {
        if case .drawn = finished[effect.name] { true } else { false }
    }

    private func draw(_ effect: LiveEffect, _ recipe: StillOrders.Recipe, for project: LiveProject) {
        started[effect.name] = (recipe, effect.library)
        turnCount += 1
        turns.insert(turnCount)
        queue.asyncAfter(deadline: .now() + Self.turn) { [self, turnCount] in
            if turns.remove(turnCount) != nil { advance(project) }
        }
        let order = Result { try orders.order(for: effect, following: recipe) }
        DispatchQueue(label: "still").async { [self, turnCount] in
            let outcome = Result {
                let (picture, time) = try workers.draw(order.get())
                return (png: folder == nil ? [] : try picture.pngBytes(), time: time)
            }
            queue.async { [self] in
                turns.remove(turnCount)
                if started[effect.name]?.recipe == recipe && !isDrawn(effect) { finish(effect, outcome, for: project) }
                advance(project)
            }
        }
    }

    private func finish(
        _ effect: LiveEffect, _ outcome: Result<(png: [UInt8], time: Duration), any Error>, for project: LiveProject
    ) {
        var faults: [Diagnostic] = []
        if case .failure(let error) = outcome { faults = Console.diagnostics(in: error) }
        project.report(faults, drawing: effect)
        do {
            let (png, time) = try outcome.get()
            finished[effect.name] = .drawn(in: time, to: try write(png, named: effect.name))
        } catch {
            finished[effect.name] = .failed(Console.diagnostics(in: error))
        }
    }

    private func write(_ png: [UInt8], named name: String) throws -> String? {
        guard let folder else { return nil }
        // A plugin can call its effect anything.
        let path = joining(folder, name.replacing("/", with: "_") + ".png")
        guard !inputs.contains(canonicalPath(path)) else {
            throw Diagnostic("'\(path)' is an input, and is not replaced; give --out another folder")
        }
        try isStopped.withLock { isStopped in
            guard !isStopped else { return }
            guard makeFolder(folder) else { throw Diagnostic(cannot: "make the folder", folder) }
            try AtomicFile.write(png, to: path)
        }
        return path
    }
}
