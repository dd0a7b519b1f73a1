import Goldens
@_exported import StitchFXHost
import Support
import Testing

/// Records an issue unless `picture` matches its golden, `FOLDER/TestFileName/NAME.png`.
///
/// A failure leaves pictures and a report in `FOLDER/stitchfx-failures`.
///
/// - Parameters:
///   - picture: What was drawn.
///   - name: Letters, digits, spaces, `-` and `_`. Give each picture of a test file its own.
///   - folder: Where goldens are kept. A relative path starts at the folder of the calling file.
///   - tolerance: How far any premultiplied channel of any pixel may be from the golden's, in codes of 255.
///   - record: Stores the picture as the golden, as `STITCHFX_RECORD=1` does for every call. That always records an
///     issue, since nothing was checked.
///   - sourceLocation: Where the issue is shown. Its file is the calling file.
public func expectGolden(
    _ picture: Picture, named name: String, in folder: String = "Goldens", tolerance: Int = 2, record: Bool = false,
    sourceLocation: SourceLocation = #_sourceLocation
) {
    func fail(_ message: String) { Issue.record(Comment(rawValue: message), sourceLocation: sourceLocation) }
    guard Golden.tolerances.contains(tolerance) else {
        return fail("the tolerance is from 0 to \(Golden.tolerances.upperBound), not \(tolerance)")
    }
    do {
        let store = GoldenStore(path: sourceLocation.resolve(folder))
        let group = FilePath(sourceLocation.filePath).stem
        let golden = try Golden(name, of: group, in: store)
        let isRecording = record || ProcessInfo.processInfo.environment["STITCHFX_RECORD"] == "1"
        let result =
            try isRecording
            ? golden.record(picture)
            : golden.compare(with: picture, tolerance: tolerance, remedy: "run again with STITCHFX_RECORD=1")
        if let message = result.message {
            fail("\(result.file): \(message)\nReport: \(store.reportPath)")
        } else if isRecording {
            fail("\(result.file): \(result.status). Nothing was compared; look at it, and run again without recording")
        }
        try remember(result, in: store)
    } catch {
        fail("\(error)")
    }
}

/// Tests run in parallel and have no common end, so each failure brings its folder's one report up to date.
private let failuresSoFar = Locked<[GoldenStore: [GoldenResult]]>([:])

private func remember(_ result: GoldenResult, in store: GoldenStore) throws {
    try failuresSoFar.withLock { all in
        if all[store] == nil {
            try store.clearFailures()
            all[store] = []
        }
        guard result.status.isFailure else { return }
        let failures = (all[store, default: []] + [result]).sorted { $0.title < $1.title }
        all[store] = failures
        try store.writeFailures(picturesOf: [result], reportOn: failures)
    }
}
