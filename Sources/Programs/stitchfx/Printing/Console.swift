import EffectLoader
import Rendering
import Support

/// Results go to standard output, and messages to standard error.
enum Console {
    /// Known before the arguments are parsed, since a wrong call's message repeats them.
    private static let isReadByGitHub = CommandLine.arguments.contains { $0.hasPrefix(Flag.github.name) }

    static func print(_ text: String) throws { try print(workflowCommand: asText(text)) }

    /// The one way to print what GitHub Actions may obey.
    static func print(workflowCommand text: String) throws {
        try FilePath("standard output").attempt("write") {
            try FileDescriptor.standardOutput.write(Array((text + "\n").utf8))
        }
    }

    static func print(json value: some Encodable) throws { try print(json(value)) }

    static func json(_ value: some Encodable) throws -> String {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.prettyPrinted, .sortedKeys, .withoutEscapingSlashes]
        return String(decoding: try encoder.encode(value), as: UTF8.self)
    }

    @Sendable static func report(_ error: any Error) {
        for diagnostic in error.diagnostics {
            tell((diagnostic.place == nil ? "stitchfx: " : "") + diagnostic.description)
        }
    }

    static func warn(_ message: String) { report(Diagnostic(message, severity: .warning)) }

    static func tell(_ text: String) { try? FileDescriptor.standardError.write(Array((asText(text) + "\n").utf8)) }

    private static func asText(_ text: String) -> String { isReadByGitHub ? text.withoutWorkflowCommands : text }
}

extension EffectLoader {
    /// A new loader that prints its warnings.
    static var reporting: EffectLoader { withPrebuiltEffects(warn: Console.report) }
}
