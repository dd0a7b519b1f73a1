#if os(Linux)
    import Glibc
#else
    import Darwin
#endif

/// An open file or socket, which is closed when it is released. No child inherits it unless it is passed on. Its
/// methods throw `Errno`.
package final class FileDescriptor: @unchecked Sendable {
    /// How a file is opened. All but the first two create it.
    package enum Access {
        case read, write, writeNew, append, readAndWrite
    }

    package static let standardInput = FileDescriptor(owning: 0)
    package static let standardOutput = FileDescriptor(owning: 1)
    package static let standardError = FileDescriptor(owning: 2)

    private(set) var number: Int32

    package init(owning number: Int32) { self.number = number }

    package convenience init(opening path: FilePath, to access: Access, permissions: Int = 0o666) throws {
        let flags =
            switch access {
            case .read: O_RDONLY
            case .write: O_WRONLY
            case .writeNew: O_WRONLY | O_CREAT | O_EXCL
            case .append: O_WRONLY | O_CREAT | O_APPEND
            case .readAndWrite: O_RDWR | O_CREAT
            }
        self.init(owning: try systemCall { open(path.string, flags | O_CLOEXEC, mode_t(permissions)) })
    }

    /// A copy of a descriptor that this process was started with.
    package convenience init(copying inherited: Int32, atLeast lowest: Int32 = 0) throws {
        self.init(owning: try systemCall { fcntl(inherited, F_DUPFD_CLOEXEC, lowest) })
    }

    /// Standard output, for this caller alone. Whatever else is printed from now on, here or by a child, goes to standard error.
    package static func takeStandardOutput() throws -> FileDescriptor {
        let own = try FileDescriptor(copying: 1, atLeast: 3)
        try systemCall { dup2(2, 1) }
        return own
    }

    deinit { try? close() }

    /// Two sockets, each of which reads what the other is given.
    package static func connectedPair() throws -> (FileDescriptor, FileDescriptor) {
        // Unlike `pipe`, this sets close-on-exec at once, so a child that another thread starts cannot hold it open.
        #if os(Linux)
            let type = Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue)
        #else
            let type = SOCK_STREAM
        #endif
        var ends: [Int32] = [0, 0]
        try systemCall { socketpair(AF_UNIX, type, 0, &ends) }
        return (FileDescriptor(owning: ends[0]), FileDescriptor(owning: ends[1]))
    }

    /// A new file with no name in any folder, which goes however this process ends.
    package static func anonymousFile(labelled label: String) throws -> FileDescriptor {
        #if os(Linux)
            // Glibc's Swift module leaves out GNU extensions. The flag is close-on-exec.
            typealias Create = @convention(c) (UnsafePointer<CChar>, UInt32) -> Int32
            let create = unsafeBitCast(dlsym(nil, "memfd_create"), to: Create.self)
            return FileDescriptor(owning: try systemCall { create(label, 1) })
        #else
            let path = FilePath.temporaryFolder.appending("\(label)-\(UUID())")
            defer { try? path.remove() }
            return try FileDescriptor(opening: path, to: .readAndWrite, permissions: 0o600)
        #endif
    }

    /// The descriptor that a name such as `/dev/fd/1` stands for.
    package static func number(namedBy path: FilePath) -> Int32? {
        path.parent == "/dev/fd" || path.parent == "/proc/self/fd" ? Int32(path.name) : nil
    }

    /// A path by which other processes can open the same file, on Linux.
    package var sharedPath: FilePath { "/proc/\(getpid())/fd/\(number)" }

    /// Network file systems report a full disk only here.
    package func close() throws {
        let closing = exchange(&number, with: -1)
        guard closing < 0 || systemCalls.close(closing) == 0 else { throw Errno(errno) }
    }

    /// Reads what has arrived, waiting for some, and returns how much. Zero is the end.
    package func read(into buffer: UnsafeMutableRawBufferPointer) throws -> Int {
        try systemCall { systemCalls.read(number, buffer.baseAddress, buffer.count) }
    }

    /// Reads until `buffer` is full or the file ends, and returns how much.
    package func fill(_ buffer: UnsafeMutableRawBufferPointer) throws -> Int {
        var filled = 0
        while filled < buffer.count, case let count = try read(into: .init(rebasing: buffer[filled...])), count > 0 {
            filled += count
        }
        return filled
    }

    package func read(upTo limit: Int) throws -> [UInt8] {
        try [UInt8](unsafeUninitializedCapacity: limit) { $1 = try fill(UnsafeMutableRawBufferPointer($0)) }
    }

    /// The first kilobyte of a file that a child has used as its log.
    package var logStart: String {
        var bytes = [UInt8](repeating: 0, count: 1024)
        let count = pread(number, &bytes, bytes.count, 0)
        return String(decoding: bytes.prefix(max(count, 0)), as: UTF8.self)
    }

    package func write(_ contents: some ContiguousBytes) throws { try transfer(contents, by: systemCalls.write) }

    /// As `write`, for a socket. If its reader has gone, this throws, where `write` would raise SIGPIPE.
    package func send(_ contents: some ContiguousBytes) throws {
        try transfer(contents) { systemCalls.send($0, $1, $2, Int32(MSG_NOSIGNAL)) }
    }

    /// Lets a socket's reader see the end, while this side can still read.
    package func endWriting() { shutdown(number, Int32(SHUT_WR)) }

    package func setPermissions(_ permissions: Int) { fchmod(number, mode_t(permissions)) }

    package func truncate() throws { try systemCall { ftruncate(number, 0) } }

    /// Waits until some of `files` have bytes or have ended, and returns those. They are none if `deadline` comes first.
    package static func readable(among files: [FileDescriptor], by deadline: ContinuousClock.Instant? = nil)
        -> [FileDescriptor]
    {
        var waits = files.map { pollfd(fd: $0.number, events: Int16(POLLIN), revents: 0) }
        _ = try? systemCall {
            let milliseconds = deadline.map { Int32(clamping: max(0, Int(($0 - .now) / .milliseconds(1)))) }
            return poll(&waits, nfds_t(waits.count), milliseconds ?? -1)
        }
        return zip(files, waits).filter { $1.revents != 0 }.map(\.0)
    }

    /// Waits until a socket's other end is closed, and reads nothing.
    package func waitForHangUp() {
        var wait = pollfd(fd: number, events: 0, revents: 0)
        while poll(&wait, 1, -1) <= 0 {}
    }

    private func transfer(_ contents: some ContiguousBytes, by call: (Int32, UnsafeRawPointer?, Int) -> Int) throws {
        try contents.withUnsafeBytes { bytes in
            var done = 0
            while done < bytes.count {
                done += try systemCall { call(number, bytes.baseAddress! + done, bytes.count - done) }
            }
        }
    }
}
