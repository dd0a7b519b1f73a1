extension Command {
    var usage: String {
        let names = operand.name + (operand.count.upperBound > 1 ? "..." : "")
        let operands = takesOperands ? [operand.count.contains(0) ? "[\(names)]" : names] : []
        let required = requiredFlags.map { "\($0.spellings[0]) \($0.value ?? "")" }
        return (["stitchfx", name] + operands + required + ["[flags]"]).joined(separator: " ")
    }

    private var takesOperands: Bool { operand.count.upperBound > 0 }

    var help: String {
        let flagRows = (flags + [.help]).map { flag in
            [flag.spellings.joined(separator: ", ") + (flag.value.map { " " + $0 } ?? ""), flag.summary]
        }
        return """
            \(summary).

            Usage: \(usage)\(takesOperands ? "\n\n\(operand.name) is \(operand.summary)." : "")

            Flags:
            \(Console.table(flagRows, indent: "  "))

            Examples:
            \(examples.map { "  # \($0.purpose)\n  stitchfx \(name) \($0.arguments)" }.joined(separator: "\n\n"))
            """
    }
}

extension Program {
    private static let environment = [
        ["STITCHFX_CACHE", "The folder for compiled effects (default: ~/.cache/stitchfx)"],
        ["STITCHFX_CLANG", "The clang to compile with, 19 or later (default: Swift's, then Debian's)"],
        ["STITCHFX_ISA", "The widest instruction set to use: avx512, avx2, sse2 or neon"],
        ["STITCHFX_VULKAN_VALIDATE", "If 1, run Vulkan's validation layers, and fail on any message"],
    ]

    var help: String {
        """
        StitchFX runs SwiftUI's [[stitchable]] Metal shaders on Linux.

        Usage: stitchfx COMMAND [arguments]
               stitchfx COMMAND --help
               stitchfx --version

        Commands:
        \(Console.table(commands.map { [$0.name, $0.summary] }, indent: "  "))

        Examples:
        \(commands.map { "  stitchfx \($0.name) \($0.examples[0].arguments)" }.joined(separator: "\n"))

        Environment:
        \(Console.table(Self.environment, indent: "  "))

        The exit status is 0 for success, 1 for a failed job and 2 for a wrong call.
        """
    }
}
