import Support

/// The child processes that read and draw Metal for one check. Each is kept until it fails, and keeps the files that it has
/// parsed, so an effect is best drawn by the worker that read it. Any number of threads may use it.
final class CheckWorkers: Sendable {
    /// A child's last reply, and how it failed if it did.
    typealias Outcome = (last: CheckRequest.Reply?, failure: ChildFailure?)

    private struct State {
        /// By their numbers.
        var idle: [Int: ChildProcess<CheckRequest>] = [:]

        var reading = Set<Int>()
        var readers: [FilePath: Int] = [:]
    }

    private let state = Locked(State())

    let cancellation: Cancellation

    init(cancellation: Cancellation) { self.cancellation = cancellation }

    /// Gives the request to any worker that is free, and notes that it has the file.
    func read(_ file: FilePath, by request: CheckRequest) throws -> Outcome {
        let worker = state.withLock { state in
            let free = (0...).first { !state.reading.contains($0) }!
            state.reading.insert(free)
            state.readers[file] = free
            return free
        }
        defer { state.withLock { _ = $0.reading.remove(worker) } }
        return try run(request, on: worker, within: nil)
    }

    /// Calls `work` with each file's position and a worker's number, on every core. A worker takes the files that it read,
    /// the latest first, and then helps whichever has most left.
    func share<Output: Sendable>(
        _ files: [FilePath], _ work: @Sendable (_ position: Int, _ worker: Int) throws -> Output
    ) throws -> [Output] {
        let workers = 0..<ProcessInfo.processInfo.activeProcessorCount
        let readers = state.value.readers
        let queues = Locked(
            workers.map { worker in
                files.indices.filter { readers[files[$0], default: 0] % workers.count == worker }[...]
            })
        return try Array(workers).concurrentMap { worker in
            try sequence(state: ()) { _ in
                queues.withLock { queues in
                    queues[worker].popLast() ?? queues[workers.max { queues[$0].count < queues[$1].count }!].popFirst()
                }
            }.map { (position: $0, output: try work($0, worker)) }
        }.joined().sorted { $0.position < $1.position }.map(\.output)
    }

    /// `limit` applies to each reply. A plugin may do anything to its process, so with no `worker` it has one of its own.
    func run(_ request: CheckRequest, on worker: Int?, within limit: Duration?) throws -> Outcome {
        let child =
            try state.withLock { state in worker.flatMap { state.idle.removeValue(forKey: $0) } }
            ?? ChildProcess(output: .discarded)
        var last: CheckRequest.Reply?
        do {
            try cancellation.running {
                child.send(request)
                while let reply = try child.receive(within: limit) {
                    last = reply
                    if case .drawing = reply { continue }
                    guard let worker else { continue }
                    state.withLock { $0.idle[worker] = child }
                    break
                }
            } stoppedBy: {
                child.cancel()
            }
            return (last, nil)
        } catch let failure as ChildFailure {
            return (last, failure)
        }
    }
}
