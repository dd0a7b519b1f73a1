import Support
import Testing

struct CancellationTests {
    private let cancellation = Cancellation()
    private let stops = Locked(0)

    private func run(_ work: () throws -> Void) throws {
        try cancellation.running(work, stoppedBy: { stops.withLock { $0 += 1 } })
    }

    @Test func stopsWorkOnceAndExplainsItsFailure() {
        #expect(throws: CancellationError.self) {
            try run {
                cancellation.cancel()
                cancellation.cancel()
                throw Diagnostic("killed")
            }
        }
        #expect(stops.value == 1)
    }

    @Test func leavesFinishedWorkAndItsErrorAlone() {
        #expect(throws: Diagnostic.self) { try run { throw Diagnostic("wrong") } }
        cancellation.cancel()
        #expect(stops.value == 0)
    }

    @Test func startsNothingAfterwards() {
        cancellation.cancel()
        #expect(throws: CancellationError.self) { try run { Issue.record("the work ran") } }
    }
}
