/// One row of the table that parsing, help, the man page and completion are driven by.
struct Command: Sendable {
    /// What the words that are not flags stand for.
    struct Operand {
        var name: String
        var count: ClosedRange<Int>
        /// The only words that it may be, if there are few.
        var choices: [String] = []
        var summary: String

        static let none = Operand(name: "", count: 0...0, summary: "")
    }

    var name: String
    var summary: String
    var operand: Operand
    /// Those that every call must give.
    var requiredFlags: [Flag] = []
    var optionalFlags: [Flag]
    /// What follows the command's name, and what that does.
    var examples: [(arguments: String, purpose: String)]
    var run: @Sendable (Invocation) throws -> ExitStatus

    var flags: [Flag] { requiredFlags + optionalFlags }
    var takesOperands: Bool { operand.count.upperBound > 0 }
}

struct Flag: Hashable, Sendable {
    var name: String
    var shortName: String?
    /// What stands for its value in help. A switch has none.
    var value: String?
    /// The only values that it takes, if there are few.
    var choices: [String] = []
    var summary: String

    var spellings: [String] { [shortName, name].compactMap(\.self) }

    static let help = Flag(name: "--help", shortName: "-h", summary: "Show this help")
    static let version = Flag(name: "--version", summary: "Show the version")
    static let json = Flag(name: "--json", summary: "Print JSON")
}
