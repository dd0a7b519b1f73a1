import EffectProject
import Support

extension SwiftCalls {
    /// Reads the files together, so that a name in one can be followed into another.
    package init(_ request: SwiftCallsRequest) throws {
        self = try withLargeStack {
            var result = SwiftCalls()
            var texts: [SwiftFile.Text] = []
            for source in request.files {
                let path = source.path
                do {
                    let unsaved = request.unsaved[path].map { Array($0.utf8) }
                    let bytes = try unsaved ?? readFile(at: path, checkStart: Self.requireText)
                    // A generated file is held against the shaders as a whole.
                    if GeneratedMark.isOn(bytes) {
                        result.generated.insert(path)
                    } else {
                        texts.append((source, bytes))
                    }
                } catch {
                    let reason = Diagnostic(explaining: error).message
                    result.unread.append(Unchecked(at: SourcePlace(file: path), because: reason))
                }
            }
            let index = SourceIndex(texts)
            let collector = CallCollector(index)
            result.calls = collector.calls
            result.openKinds = collector.openKinds
            result.unread += index.parsedFiles.compactMap(\.firstError).map {
                Unchecked(at: $0, because: "the file has a syntax error here, which may hide calls")
            }
            let warmers = index.words.files(with: "warmUp", as: .mention).map(index.file)
            result.warmUpCallers = Set(warmers.filter { $0.tree.mentions("warmUp") }.map(\.source.path))
            return result
        }
    }

    private static func requireText(_ start: [UInt8]) throws {
        if start.contains(0) { throw Diagnostic("the file is not UTF-8 text; save it as UTF-8") }
    }
}
