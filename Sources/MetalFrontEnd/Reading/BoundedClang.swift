import Support

/// Runs clang within limits. A few lines of macros or templates can grow for ever, before there is a tree to measure.
enum BoundedClang {
    /// Of clang's dump, which is some hundred times its source.
    private static let dumpLimit = 1 << 30
    /// Of the processor's time, so that a busy machine is not refused.
    private static let secondsLimit = 10

    static func run(_ clang: String, _ arguments: [String], reading path: String) throws -> Subprocess.Result {
        func refusal(_ message: String) -> Diagnostics {
            Diagnostics([Diagnostic(message, at: SourcePlace(file: path))])
        }
        let run: Subprocess.Result
        var hasStarted = false
        do {
            let limiting = ["-c", "ulimit -t \(secondsLimit); exec \"$0\" \"$@\"", clang]
            run = try Subprocess.run("/bin/sh", limiting + arguments, outputLimit: dumpLimit) { _ in hasStarted = true }
        } catch _ where hasStarted {
            throw refusal(
                "it is too long or nests too deep: its syntax tree is over the limit of \(dumpLimit >> 30) GiB; split it up"
            )
        }
        switch run.status - 128 {
        case SIGKILL:
            throw refusal(
                "clang ran out of memory or passed the limit of \(secondsLimit) s; look for a macro or template that keeps growing"
            )
        case SIGSEGV:
            throw refusal(
                "clang crashed, as it does where code nests far past the limit of \(ASTParser.nestingLimit); split it up"
            )
        default: return run
        }
    }
}
