import CStandard

#if os(Linux)
    import Glibc
#else
    import Darwin
#endif

/// This process: its program, its signals and its end.
package enum CurrentProcess {
    /// A path that starts this very program again, even after its file has been replaced.
    #if os(Linux)
        package static let program: FilePath = "/proc/self/exe"
    #else
        package static let program = FilePath(CommandLine.arguments[0])
    #endif

    package static var userID: Int { Int(geteuid()) }

    /// A handler may do next to nothing, so it passes its signal's number through these to an ordinary thread.
    private static let signalSockets = Result { try FileDescriptor.connectedPair() }

    /// Undoes what a parent may have left to this process. Call it first, before there are other threads.
    package static func resetInheritedState() {
        var none = sigset_t()
        sigemptyset(&none)
        pthread_sigmask(SIG_SETMASK, &none, nil)
        // Past a limit on the size of files, a write then fails and is reported, as on a full disk.
        signal(SIGXFSZ, SIG_IGN)
        // The next file would take a closed stream's number, and get what is printed. Writing to these still fails.
        for stream in Int32(0)...2 where fcntl(stream, F_GETFD) < 0 { _ = open("/dev/null", O_RDONLY) }
    }

    /// Makes a crash end the process at once. Swift's own handlers take seconds over a backtrace.
    package static func disableBacktraces() {
        for number in [SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT] { signal(number, SIG_DFL) }
    }

    /// Calls `cleanUp` on a thread of its own at Ctrl-C, SIGTERM or a hang-up, whatever the other threads are busy with.
    /// Its argument ends the process by that signal, so that a shell's loop stops too.
    package static func onTermination(_ cleanUp: @escaping @Sendable (_ die: () -> Void) -> Void) throws {
        let readingEnd = try signalSockets.get().0
        _ = try Thread {
            let number = Int32(try readingEnd.read(upTo: 1)[0])
            cleanUp {
                signal(number, SIG_DFL)
                raise(number)
                // A container's first process cannot be ended by its own signal.
                _exit(128 + number)
            }
        }
        // Under nohup, a signal that is ignored stays so.
        for number in [SIGINT, SIGTERM, SIGHUP] where !ignores(number) {
            signal(number) { number in
                var byte = UInt8(number)
                if case .success(let sockets) = CurrentProcess.signalSockets { _ = write(sockets.1.number, &byte, 1) }
            }
        }
        // A reader that has gone is then an error with a message, after which temporary files are still removed.
        signal(SIGPIPE, SIG_IGN)
    }

    package static func terminate() { kill(getpid(), SIGTERM) }

    /// Starts a process group, which the terminal's Ctrl-C does not reach and which the programs that it runs join.
    package static func leadNewGroup() { setpgid(0, 0) }

    /// Ends this process and the group that it leads, without running exit handlers.
    package static func endGroup() -> Never {
        kill(-getpid(), SIGTERM)
        _exit(0)
    }

    package static func lowerPriority() { nice(10) }

    /// Has `malloc` reuse large blocks. The system would otherwise take each back, and clear its pages again for the next.
    package static func keepFreedMemory() {
        #if os(Linux)
            mallopt(M_MMAP_THRESHOLD, 32 << 20)
            mallopt(M_TRIM_THRESHOLD, 64 << 20)
        #endif
    }

    /// Has all threads share one `malloc` arena. Each would otherwise keep its own, and all the freed memory in it.
    package static func shareOneHeap() {
        #if os(Linux)
            mallopt(M_ARENA_MAX, 1)
        #endif
    }

    /// Writes out what C code has printed.
    package static func flushOutput() { fflush(nil) }

    static func ignores(_ number: Int32) -> Bool {
        var action = sigaction()
        sigaction(number, nil, &action)
        return withUnsafeBytes(of: action) { $0.load(as: Int.self) } == unsafeBitCast(SIG_IGN, to: Int.self)
    }
}
