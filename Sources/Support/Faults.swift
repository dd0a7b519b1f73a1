/// For a child process that runs plugins, whose parent reports how it ended. Swift's own handlers would take seconds
/// over a backtrace.
package func endAtOnceOnFaults() {
    for number in [SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT] { signal(number, SIG_DFL) }
}
