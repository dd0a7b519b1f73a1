import CommandSupport
import Testing

@Suite struct UsageTests {
    @Test func printsItsVersion() throws { #expect(try Shell().run("--version").output == "stitchfx 0.1.0\n") }

    @Test(arguments: ["render", "list", "build", "bench"]) func helpHasExamples(command: String) throws {
        let shell = try Shell()
        let help = try shell.run("\(command) --help")
        #expect(help.status == 0 && help.output.contains("Examples:") && help.output.contains("  stitchfx \(command) "))
        #expect(try shell.run("help \(command)").output == help.output)
        #expect(try shell.run("--help").output.contains("\n  \(command) "))
    }

    @Test func aBareCallIsWrong() throws {
        let outcome = try Shell().run("")
        #expect(outcome.status == 2 && outcome.errors.contains("Usage:"))
    }

    @Test(arguments: [
        ("rendr", "unknown command 'rendr'; did you mean 'render'?"),
        ("render ripple -o a.png --tiem 1", "unknown flag '--tiem'; did you mean '--time'?"),
        ("completions bahs", "unknown shell 'bahs'; did you mean 'bash'?"),
        ("render ripple", "-o is missing"),
        ("render -o a.png", "EFFECT is missing"),
        ("list a b", "'b' is one argument too many"),
        ("list --json=1", "--json takes no value"),
        ("render ripple --time -o a.png", "--time needs a value"),
        ("render ripple -o a.tiff", "name in .png, .jpg or .webp"),
        ("render ripple -o a.png --time nan", "--time takes a number of seconds, not 'nan'"),
        ("render ripple -o a.png --size 0x10", "--size takes a width and a height above 0"),
        ("render ripple -o a.png --size 100000x100000", "32768"),
        ("render ripple -o a.png --scale 0", "--scale takes a number above 0"),
        ("render ripple -o a.png --touch 1", "--touch takes two numbers"),
        ("render ripple -o a.png --edge clmap", "did you mean 'clamp'?"),
        ("render ripple -o a.png --threads 0", "--threads takes a whole number from 1"),
        ("render ripple -o a.png --set speed", "--set takes [EFFECT.]NAME=VALUE"),
        ("render ripple -o a.png --effects absent", "'absent' is not one"),
        ("render in.png -o a.png", "is not a .metal, .effect.c, .effect.swift or .so file"),
        ("bench ripple --frames 0", "--frames takes a whole number from 1"),
    ])
    func refusesAWrongCall(line: String, words: String) throws {
        try Shell().expectRefusal(line, status: 2, saying: words)
    }

    @Test func refusesAnUnknownInstructionSet() throws {
        var shell = try Shell()
        shell.environment["STITCHFX_ISA"] = "avx-512"
        try shell.expectRefusal("render ripple -o a.png", status: 2, saying: "did you mean 'avx512'?")
    }
}
