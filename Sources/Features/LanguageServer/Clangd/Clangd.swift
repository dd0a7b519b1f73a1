import Dispatch
import Support

/// One clangd process. It counts columns in bytes, and takes one request at a time.
final class Clangd: Sendable {
    /// It crashed, or gave no answer in time.
    struct Ended: Error {}

    private static let timeLimit = DispatchTimeInterval.seconds(10)
    /// It reads no configuration, and keeps no index and no file, so it writes nothing into a project.
    private static let flags = [
        "--compile_args_from=lsp", "--enable-config=false", "--background-index=false", "--clang-tidy=false",
        "--pch-storage=memory",
        "--use-dirty-headers", "--header-insertion=never", "--header-insertion-decorators=false",
        "--all-scopes-completion=false",
        "--completion-style=bundled", "--completion-parse=always", "--limit-results=0", "--offset-encoding=utf-8",
        "--log=error",
    ]

    private let process: Process
    private let input: FileDescriptor
    private let response = Locked<JSON?>(nil)
    /// Signalled for each response, and once more at the end.
    private let arrival = DispatchSemaphore(value: 0)

    init(at path: FilePath, capabilities: JSON) throws {
        let started = try Subprocess.start(
            [path.string] + Self.flags, connecting: [0, 1],
            streams: [2: FileDescriptor(opening: "/dev/null", to: .write)],
            environment: ToolEnvironment.variables())
        process = started.process
        input = started.sockets[0]
        _ = try Thread { [response, arrival, output = started.sockets[1]] in
            var reader = MessageReader(output)
            while let message = try? reader.next() {
                guard message["method"] == .null else { continue }
                response.withLock { $0 = message }
                arrival.signal()
            }
            arrival.signal()
        }
        _ = try request("initialize", ["capabilities": capabilities])
    }

    deinit { process.end() }

    func end() { process.send(.kill) }

    func notify(_ method: String, _ params: JSON) throws {
        try withinTimeLimit { try input.send((["method": .string(method), "params": params] as JSON).framed()) }
    }

    /// Throws clangd's own message if it refuses.
    func request(_ method: String, _ params: JSON) throws -> JSON {
        try withinTimeLimit {
            try input.send((["id": 1, "method": .string(method), "params": params] as JSON).framed())
            arrival.wait()
        }
        guard let answer = response.withLock({ $0.take() }) else { throw Ended() }
        if let message = answer["error"]["message"].string { throw ResponseError(.requestFailed, message) }
        return answer["result"]
    }

    private func withinTimeLimit(_ work: () throws -> Void) throws {
        let timer = DispatchSource.makeTimerSource(queue: DispatchQueue(label: "clangd's time limit"))
        timer.setEventHandler { [process] in process.send(.kill) }
        timer.schedule(deadline: .now() + Self.timeLimit)
        timer.activate()
        defer { timer.cancel() }
        do { try work() } catch { throw Ended() }
    }
}
