import CommandSupport
import TestSupport
import Testing

@Suite struct CheckCommandTests {
    static let glow = "half4 glow(float2 p, half4 c) { return half4(1 - c.rgb, c.a); }"
    static let shift = "float2 shift(float2 p, float by) { return p + float2(by, 0); }"

    let shell: Shell

    init() throws { shell = try Shell() }

    /// The first modifier is on line 2.
    func writeSwift(_ modifiers: String...) throws {
        try shell.folder.write(
            "app/View.swift",
            "func body(x: Float) -> some View { Text(\"\")\n" + modifiers.joined(separator: "\n") + "\n}")
    }

    @Test func aMissingCatalogIsOneFindingAndHidesNoOther() throws {
        try shell.write("app/A.metal", Self.glow, Self.shift)
        #expect(try shell.check().faults == ["- not-catalogued", "glow not-premultiplied"])
        #expect(try shell.check("--no-catalog --size 64x64").faults == ["glow not-premultiplied"])
    }

    @Test func textForATerminalAndStrictness() throws {
        try shell.write("app/A.metal", Self.glow)
        let outcome = try shell.run("check app/A.metal --no-catalog --size 16x16")
        let lines = outcome.errors.split(separator: "\n")
        #expect(outcome.status == 0 && outcome.output.hasSuffix("Checked 1 effect: 1 warning.\n"))
        #expect(lines[0].hasPrefix("app/A.metal:4:") && lines[0].hasSuffix("[not-premultiplied]"))
        #expect(lines.last?.hasPrefix("    stitchfx render app/A.metal:glow --input pattern:translucent") == true)
        #expect(try shell.run("check app --no-catalog --size 16x16 --strict").status == 1)
    }

    @Test func annotationsAreEscapedAndRelative() throws {
        try shell.write("app/50%, a:b.metal", Self.glow)
        let outcome = try shell.run("check --no-catalog --size 16x16 --github", shell.folder["app"])
        let annotations = outcome.output.split(separator: "\n").filter { $0.hasPrefix("::") }
        try #require(annotations.count == 1)
        #expect(annotations[0].hasPrefix("::warning file=app/50%25%2C a%3Ab.metal,line=4,col="))
        #expect(annotations[0].contains(",title=not-premultiplied::'glow' returns"))
        #expect(annotations[0].contains("%0Astitchfx render '") && annotations[0].contains("50%25, a:b.metal:glow'"))
    }

    @Test(arguments: ["a\n::notice::x", "a\r  ::notice::x", "a ##[error]x"])
    func underGitHubAUsersTextIsNoCommand(name: String) throws {
        try shell.write("app/\(name).metal", "half4 f(float2 p) { return oops; }")
        try shell.write("app/\(name)/glow.metal", Self.glow)
        let checked = try shell.run("check app --no-catalog --size 8x8 --github")
        let refused = try shell.run("check --github --size", name)
        let lines = (checked.output + checked.errors + refused.errors).split(whereSeparator: \.isNewline)
        let commands = lines.filter { $0.drop(while: \.isWhitespace).hasPrefix("::") || $0.contains("##[") }
        try #require(commands.count == 2, "\(commands)")
        #expect(commands.allSatisfy { $0.hasPrefix("::error file=app/a") || $0.hasPrefix("::warning file=app/a") })
    }

    @Test(arguments: ["library", "c"]) func onlyMetalSatisfiesACall(plugin: String) throws {
        try shell.write("app/A.metal", Self.shift)
        try shell.folder.write(plugin == "c" ? "app/old.effect.c" : "old.effect.c", cFill())
        if plugin == "library" { try shell.script("\"$0\" build old.effect.c -o app") }
        try shell.folder.write("app/broken.effect.c", "oops")
        try writeSwift(".foregroundStyle(ShaderLibrary.old(.float(1)))")
        #expect(try shell.check("--no-catalog --size 8x8").faults == ["- compile", "old call-unknown"])
    }

    @Test func aWaiverTakesAWarningAndAReason() throws {
        try shell.write("app/A.metal", Self.glow)
        try shell.catalogue(["glow": ("color", "waive: {'not-premultiplied': 'It is light'}")])
        #expect(
            try shell.run("check app --size 16x16 --strict").output
                == "Swift calls: 0 checked, 0 unchecked.\nChecked 1 effect: no findings, 1 waived.\n")
        #expect(try shell.check().waived.map(\.reason) == ["It is light"])
        try shell.catalogue(["glow": ("color", "waive: {unportable: 'Another'}")])
        #expect(try shell.check().faults == ["glow not-premultiplied"])
        for (rest, words) in [
            ("waive: {'not-finite': 'No'}", "only warnings"), ("waive: {unportable: ' '}", "needs its reason"),
            ("waive: {unportible: 'x'}", "did you mean 'unportable'"), ("size: [0, 4]", "each from 1"),
        ] {
            try shell.catalogue(["glow": ("color", rest)])
            #expect(try shell.check().findings.map { $0.message.contains(words) } == [true])
        }
    }

    @Test func aCallsLiteralOffsetIsHeldAgainstItsLiteralArguments() throws {
        try shell.write("app/A.metal", Self.shift)
        try writeSwift(
            ".distortionEffect(ShaderLibrary.shift(.float(19)), maxSampleOffset: CGSize(width: 8, height: 2))",
            ".distortionEffect(ShaderLibrary.shift(.float(8)), maxSampleOffset: CGSize(width: 8, height: 0))",
            ".distortionEffect(ShaderLibrary.shift(.float(x)), maxSampleOffset: .zero)",
            ".colorEffect(ShaderLibrary[dynamicMember: name()]())")
        let checked = try shell.check("--no-catalog --size 64x64")
        #expect(checked.findings.map { "\($0.file):\($0.line ?? 0) \($0.code)" } == ["app/View.swift:2 sample-offset"])
        #expect(try checked["shift"].message.hasSuffix("CGSize(width: 19, height: 2)"))
        #expect(checked.calls.checked == 3 && checked.calls.unchecked == 1)
    }

    @Test func aCallsLiteralsAreSwept() throws {
        try shell.write(
            "app/A.metal", "half4 root(float2 p, half4 c, float x, half4 ink) { return ink * half(sqrt(x)); }")
        try writeSwift(
            ".colorEffect(ShaderLibrary.root(.float(-2), .color(Color(red: 1, green: 0, blue: 0, opacity: 0.5))))")
        let finding = try shell.check("--no-catalog --size 16x16")["root"]
        #expect(
            finding.code == "not-finite" && finding.reproduction?.contains("--set x=-2 --set ink=1,0,0,0.5") == true)
        #expect(try shell.reproduce(finding)[0, 0] == .clear)
    }

    @Test func failsWhenSwiftWentUnchecked() throws {
        try shell.write("app/A.metal", Self.shift)
        try writeSwift(".colorEffect(ShaderLibrary.absent())")
        try shell.script("install \"$0\" alone")
        let result = try shell.run(command: ["./alone", "check", "app", "--no-catalog", "--size", "8x8"])
        #expect(result.status == 1 && result.errors.contains("the Swift calls went unchecked"))
    }

    @Test func fixWritesACatalogFromTheCalls() throws {
        try shell.write("app/Shaders/A.metal", Self.shift, Self.glow)
        try writeSwift(".distortionEffect(ShaderLibrary.shift(.float(6.5)), maxSampleOffset: offset())")
        #expect(try shell.check("--fix --size 64x64").faults == ["glow not-premultiplied"])
        let text = try shell.folder.read("app/Shaders/catalog.json")
        #expect(text.contains("\"default\": 6.5") && text.contains("\"maxSampleOffset\": [7, 0]"))
        #expect(try !shell.run("check app --fix --size 64x64").output.contains("Added"))
        #expect(try shell.folder.read("app/Shaders/catalog.json") == text)
    }

    @Test func fixKeepsCommentsAndNamesItsGuesses() throws {
        try shell.write(
            "app/A.metal", Self.shift, "half4 dim(float2 p, half4 c, float amount) { return c * half(amount); }")
        try shell.folder.write(
            "app/catalog.json", "// Ours.\n{effects: [{name: 'dim', title: 'D', kind: 'color'} /* old */]}")
        let outcome = try shell.run("check app --fix --size 64x64 --strict")
        #expect(outcome.status == 0, "\(outcome.errors)")
        #expect(outcome.output.contains("1 entry, 1 entry's missing params, 2 warm-ups"))
        #expect(outcome.output.contains("guesses, so set them: shift.by, dim.amount."))
        let text = try shell.folder.read("app/catalog.json")
        #expect(text.hasPrefix("// Ours.\n") && text.contains("/* old */"))
    }

    @Test(arguments: [
        ("check --json --github", 2, "not both"), ("check --fix --no-catalog", 2, "not both"),
        ("check --size 0x4", 2, "above 0"), ("check --size 99999x99999", 2, "too large"),
        ("check in.png", 2, "is not a .metal, .effect.c"), ("check absent", 1, "cannot read 'absent'"),
        ("check empty", 1, "no [[stitchable]] function"),
        ("render Flat.metal -o a.png --input pattern:lihgt", 2, "did you mean 'light'?"),
    ])
    func refuses(line: String, status: Int32, words: String) throws {
        try shell.folder.write("empty/notes.txt", "")
        try shell.expectRefusal(line, status: status, saying: words)
    }
}
