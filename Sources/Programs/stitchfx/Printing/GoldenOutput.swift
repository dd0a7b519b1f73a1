import Goldens
import Support

/// Prints a golden run's results as they come, or at its end as JSON.
struct GoldenOutput {
    /// What `test --json` prints.
    private struct Document: Encodable {
        let tolerance: Int?
        let report: FilePath?
        let results: [Row]
    }

    /// One result in the JSON.
    private struct Row: Encodable {
        let status: GoldenResult.Status
        let effect, `case`: String?
        let file: FilePath
        let message: String?
        let differingPixels, largestDifference: Int?
        let expected, actual, difference: FilePath?
    }

    let store: GoldenStore
    let isJSON: Bool
    private(set) var results: [GoldenResult] = []

    mutating func add(_ more: [GoldenResult]) throws {
        for result in more {
            defer { results.append(result) }
            if isJSON { continue }
            let status = result.status.rawValue
            try Console.print(status + String(repeating: " ", count: 12 - status.count) + result.title)
            guard let message = result.message else { continue }
            if result.status != .error {
                Console.report(Diagnostic(message, at: SourcePlace(file: result.file)))
            } else if !results.contains(where: { $0.message == message }) {
                // Many cases may trip on one line of a header or a catalog.
                Console.tell(message)
            }
        }
    }

    /// Writes the failures' files, and prints the totals. A recording has no `tolerance`.
    func finish(tolerance: Int?) throws {
        try store.clearFailures()
        try store.writeFailures(picturesOf: results, reportOn: results)
        let report = results.contains(where: \.status.isFailure) ? store.reportPath : nil
        if isJSON {
            return try Console.print(json: Document(tolerance: tolerance, report: report, results: results.map(row)))
        }
        let counts = results.tally.map { "\($1) \($0.rawValue)" }.joined(separator: ", ")
        let basis =
            tolerance.map { ", at a tolerance of \($0) of 255" }
            ?? ". Nothing was compared: look at the pictures in '\(store.path)', then run without --record"
        try Console.print("\n" + counts + basis + (report.map { "\nReport: \($0)" } ?? ""))
    }

    private func row(for result: GoldenResult) -> Row {
        Row(
            status: result.status, effect: result.group, case: result.name, file: result.file, message: result.message,
            differingPixels: result.differingPixels, largestDifference: result.largestDifference,
            expected: store.path(of: .expected, in: result), actual: store.path(of: .actual, in: result),
            difference: store.path(of: .difference, in: result))
    }
}
