import EffectProject
import Support

extension SwiftCalls {
    /// Reads the files together, so that a name in one can be followed into another.
    package init(_ request: SwiftCallsRequest) throws {
        self = try withLargeStack {
            var result = SwiftCalls()
            var files: [SwiftFile] = []
            for source in request.files {
                let path = source.path
                do {
                    let unsaved = request.unsaved[path].map { Array($0.utf8) }
                    let bytes = try unsaved ?? readFile(at: path, checkStart: Self.requireText)
                    // A generated file is held against the shaders as a whole.
                    if GeneratedMark.isOn(bytes) {
                        result.generated.insert(path)
                    } else {
                        files.append(SwiftFile(source, bytes: bytes))
                    }
                } catch {
                    let reason = Diagnostic(explaining: error).message
                    result.unread.append(Unchecked(at: SourcePlace(file: path), because: reason))
                }
            }
            result.unread += files.compactMap(\.firstError).map {
                Unchecked(at: $0, because: "the file has a syntax error here, which may hide calls")
            }
            let collector = CallCollector(files)
            result.calls = collector.calls
            result.openKinds = collector.openKinds
            result.warmUpCallers = Set(files.filter(\.callsWarmUp).map(\.source.path))
            return result
        }
    }

    private static func requireText(_ start: [UInt8]) throws {
        if start.contains(0) { throw Diagnostic("the file is not UTF-8 text; save it as UTF-8") }
    }
}
