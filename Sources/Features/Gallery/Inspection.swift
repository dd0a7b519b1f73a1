import Support

/// One request in its own process. Any number of threads may wait for its answer, or cancel it.
final class Inspection: Sendable {
    let request: InspectionRequest
    let version: Inspections.Version?
    /// In seconds.
    private let timeLimit: Int
    /// Nil once it has ended.
    private let child: Locked<ChildProcess<InspectionRequest>?>
    private let result = Locked<Result<InspectionRequest.Answer, any Error>?>(nil)

    init(_ request: InspectionRequest, version: Inspections.Version? = nil, timeLimit: Int = 60) throws {
        self.request = request
        self.version = version
        self.timeLimit = timeLimit
        child = Locked(try ChildProcess(output: .discarded))
    }

    var isCheck: Bool { if case .check = request.task { true } else { false } }
    var isRunning: Bool { child.value != nil }

    func cancel() { child.value?.cancel() }

    /// The first caller runs it.
    func answer() throws -> InspectionRequest.Answer { try result.once(run) }

    private func run() throws -> InspectionRequest.Answer {
        defer { child.withLock { $0 = nil } }
        let name = if case .trace = request.task { "'stitchfx trace'" } else { "'stitchfx check'" }
        do {
            child.value?.send(request)
            switch try child.value?.receive(within: .seconds(timeLimit)) {
            case .answered(let answer): return answer
            case .failed(let error): throw error
            case nil: throw ChildFailure.garbled
            }
        } catch let failure as ChildFailure {
            if case .timedOut = failure { throw Diagnostic("\(name) took over \(timeLimit) s") }
            if failure == .cancelled { throw Diagnostic("\(name) was stopped for something newer") }
            throw Diagnostic("\(name) ended with status \(child.value?.end().status ?? 0)")
        }
    }
}
