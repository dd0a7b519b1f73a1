import Dispatch
import RunChecks
import Support
import Synchronization

extension Examiner {
    /// Shares the cores among the effects. `progress` is told how many are done and of how many, by one thread at a time.
    func verdicts(on assignments: [Assignment], progress: @Sendable (Int, Int) -> Void) throws -> [Verdict] {
        let outcomes = Mutex([Int: Result<Verdict, any Error>]())
        // Some to spare, since the slowest effect is left running alone.
        let threadCount = min(ProcessInfo.processInfo.activeProcessorCount, 4)
        progress(0, assignments.count)
        DispatchQueue.concurrentPerform(iterations: assignments.count) { index in
            var assignment = assignments[index]
            assignment.threadCount = threadCount
            let outcome = Result { try verdict(on: assignment) }
            outcomes.withLock {
                $0[index] = outcome
                progress($0.count, assignments.count)
            }
        }
        return try outcomes.withLock { $0 }.sorted { $0.key < $1.key }.map { try $0.value.get() }
    }
}
