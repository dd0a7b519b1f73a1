import StitchFXHost
import Support

/// Processes that load and draw plugins, so that one which crashes or hangs harms nothing else. Any thread may call
/// it. A call has a process to itself, so a stuck effect holds up only its own caller.
package final class WorkerPool: Sendable {
    private typealias Child = ChildProcess<WorkerRequest>

    /// A process, and what the pool knows of it.
    private struct Worker {
        let child: Child
        /// What it has loaded, by name.
        var subjects: [String: RenderRequest.Subject] = [:]
        var loadCount = 0
    }

    /// What the pool's callers share.
    private struct State {
        var idle: [Worker] = []
        var busy: [Child] = []
        var isStopped = false
    }

    private static let mostIdle = 4
    /// A library with Swift code cannot be unloaded, so a process that has loaded this many is replaced.
    private static let mostLoads = 200
    private static let stopped = "drawing has been stopped"

    private let engine: EngineOptions
    private let program: [String]
    private let timeLimit: Duration
    private let state = Locked(State())

    /// A large picture gets longer than `timeLimit`. Its default allows for a GPU's driver to start and to compile.
    package init(
        engine: EngineOptions = EngineOptions(), program: [String] = [CurrentProcess.program.string],
        timeLimit: Duration? = nil
    ) {
        self.engine = engine
        self.program = program
        self.timeLimit = timeLimit ?? .seconds(engine.usesGPU ? 15 : 5)
    }

    package func draw(_ request: RenderRequest) throws -> (picture: Picture, drawingTime: Duration) {
        let size = try request.frame.pixelSize()
        var limit = timeLimit + .microseconds(5) * (size.width * size.height)
        // A scene's first frame compiles its effects.
        limit *= request.steps.count
        if case .scene = request.steps[0].subject { limit *= 10 }
        return try ask(.draw(request), about: request.steps.map(\.subject), to: "draw '\(request.name)'", within: limit)
        {
            reply, child in
            guard case .drawn(let width, let height, let time) = reply else { throw ChildFailure.garbled }
            var picture = try Picture(uninitializedWidth: width, height: height)
            try picture.withUnsafeMutableBytes(child.receive(into:))
            return (picture, time)
        }
    }

    package func describe(library: FilePath) throws -> [EffectDescription] {
        try ask(
            .describe(library: library), about: [.effect(library: library, name: library.name)], to: "load the library",
            within: timeLimit
        ) { reply, _ in
            guard case .described(let effects) = reply else { throw ChildFailure.garbled }
            return effects
        }
    }

    /// Ends every process, and fails the calls that are under way or still to come.
    package func stop() {
        let busy = state.withLock { exchange(&$0, with: State(isStopped: true)) }.busy
        for child in busy {
            child.cancel()
            child.end()
        }
    }

    /// `action` completes "cannot".
    private func ask<Answer>(
        _ task: WorkerRequest.Task, about subjects: [RenderRequest.Subject], to action: String, within limit: Duration,
        _ read: (WorkerRequest.Reply, Child) throws -> Answer
    ) throws -> Answer {
        var worker = try take(for: subjects[0])
        let wasIdle = !worker.subjects.isEmpty
        for subject in subjects {
            if case .effect = subject, worker.subjects[subject.name] != subject { worker.loadCount += 1 }
            worker.subjects[subject.name] = subject
        }
        var isReusable = false
        defer { giveBack(worker, isReusable: isReusable && worker.loadCount < Self.mostLoads) }
        do {
            worker.child.send(WorkerRequest(engine: engine, task: task))
            guard let reply = try worker.child.receive(within: limit) else { throw ChildFailure.ended(.exited(0)) }
            if case .failed(let error) = reply {
                isReusable = true
                throw error
            }
            let answer = try read(reply, worker.child)
            isReusable = true
            return answer
        } catch ChildFailure.ended(.killed(.kill)) where wasIdle {
            // A worker that was killed while idle may take a while to close its socket.
            return try ask(task, about: subjects, to: action, within: limit, read)
        } catch let failure as ChildFailure {
            throw Diagnostic("cannot \(action): \(Self.cause(of: failure, limit: limit))")
        }
    }

    private func take(for subject: RenderRequest.Subject) throws -> Worker {
        try state.withLock { state in
            guard !state.isStopped else { throw Diagnostic(Self.stopped) }
            // The next effect must not take the blame for a worker that was killed while idle.
            state.idle.removeAll { !$0.child.isAlive }
            let best = state.idle.lastIndex { $0.subjects[subject.name] != nil } ?? state.idle.indices.last
            let worker =
                try best.map { state.idle.remove(at: $0) }
                ?? Worker(child: Child(program: program, output: .toStandardError))
            state.busy.append(worker.child)
            return worker
        }
    }

    private func giveBack(_ worker: Worker, isReusable: Bool) {
        state.withLock { state in
            state.busy.removeAll { $0 === worker.child }
            if isReusable && !state.isStopped && state.idle.count < Self.mostIdle { state.idle.append(worker) }
        }
    }

    private static func cause(of failure: ChildFailure, limit: Duration) -> String {
        switch failure {
        case .timedOut: "it took over \(Int(limit / .seconds(1))) s, so a loop may be endless"
        case .ended(.killed(let signal)): "it crashed (\(signal))"
        case .ended(.exited(let status)): "it exited with status \(status)"
        case .garbled: "its answer was cut short"
        case .cancelled: stopped
        }
    }
}
