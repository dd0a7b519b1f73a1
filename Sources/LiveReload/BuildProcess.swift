import Dispatch
import ShaderToolchain
import Support
import Synchronization

/// The process of one build, which can be ended at any moment with all that it started.
final class BuildProcess: Sendable {
    /// Nil once it is reaped, so that a stranger with its number is never signalled.
    private let process: Mutex<pid_t?>
    private let socket: Int32

    /// It gets ready, and waits for its request.
    init(compiler: [String]) throws {
        let (ours, theirs) = try Subprocess.connectedPair()
        defer { close(theirs) }
        let spawned = Result { try Subprocess.spawn(compiler, streams: [2: theirs, BuildRequest.channel: theirs]) }
        if case .failure = spawned { close(ours) }
        process = Mutex(try spawned.get())
        socket = ours
    }

    /// Returns false if the process has ended.
    @discardableResult
    func start(_ request: BuildRequest) throws -> Bool {
        let line = Array(try JSONEncoder().encode(request)) + [UInt8(ascii: "\n")]
        return send(socket, line, line.count, Int32(MSG_NOSIGNAL)) == line.count
    }

    /// Blocks until nothing is left of it. Returns the cause, if it did not end by itself.
    func follow(_ receive: (BuildReport) -> Void) -> String? {
        var noise: [String] = []
        for line in RecordReader(socket, terminator: UInt8(ascii: "\n")) {
            if let report = BuildReport(line: line) { receive(report) } else if noise.count < 3 { noise.append(line) }
        }
        let status = process.withLock { process in
            defer { process = nil }
            return Subprocess.wait(for: process!)
        }
        close(socket)
        guard status != 0 else { return nil }
        try? Toolchain().removeAbandonedWork()
        let cause = status > 128 ? String(cString: strsignal(status - 128)) : "status \(status)"
        return (["the compiler crashed (\(cause))"] + noise.filter { !$0.isEmpty }).joined(separator: "\n")
    }

    func cancel() {
        process.withLock { process in
            guard let process else { return }
            kill(process, SIGKILL)
            kill(-process, SIGTERM)
        }
    }
}
