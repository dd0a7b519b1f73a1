/// Lets one thread stop the work of others.
package final class Cancellation: Sendable {
    /// Nil once it is cancelled.
    private let handlers = Locked<[UUID: @Sendable () -> Void]?>([:])

    package init() {}

    package var isCancelled: Bool { handlers.withLock { $0 == nil } }

    package func cancel() {
        for stop in (handlers.withLock { $0.take() } ?? [:]).values { stop() }
    }

    package func check() throws { if isCancelled { throw CancellationError() } }

    /// Runs `work`, which `stop` can cut short. If it is cancelled and the work fails, this throws `CancellationError`.
    package func running<Output>(_ work: () throws -> Output, stoppedBy stop: @escaping @Sendable () -> Void) throws
        -> Output
    {
        let id = UUID()
        handlers.withLock { $0?[id] = stop }
        defer { handlers.withLock { $0?[id] = nil } }
        try check()
        do { return try work() } catch { throw isCancelled ? CancellationError() : error }
    }
}
