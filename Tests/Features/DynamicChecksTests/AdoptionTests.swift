import CommandSupport
import TestSupport
import Testing

struct AdoptionTests {
    private static let glow = "half4 glow(float2 p, half4 c) { return half4(1 - c.rgb, c.a); }"
    private static let flags = "--no-catalog --size 16x16"

    let shell: Shell

    init() throws { shell = try Shell() }

    @Test func suppressionsAndStaleOnes() throws {
        try shell.folder.write(
            "app/A.metal",
            "#include <metal_stdlib>\r\n// stitchfx:disable:next not-premultiplied - it is light\r\n[[stitchable]]\r\n\(Self.glow)\r\n"
        )
        try shell.folder.write(
            "app/V.swift",
            """
            // stitchfx:disable:next call-unknown, call-kind
            a.colorEffect(ShaderLibrary.absent())
            // stitchfx:disable:next call-unknwon
            a.colorEffect(ShaderLibrary.gone())
            let text = "// stitchfx:disable:next compile"
            """)
        let checked = try shell.check(Self.flags)
        #expect(
            checked.findings.map { "\($0.line ?? 0) \($0.code)" } == [
                "1 stale-suppression", "3 stale-suppression", "4 call-unknown",
            ])
        #expect(checked.findings[1].message.contains("did you mean 'call-unknown'"))
    }

    @Test(arguments: [("error", 1, 1), ("off", 0, 0), ("pedantic", 0, 0)]) func aConfigurationSetsASeverity(
        severity: String, count: Int, status: Int32
    ) throws {
        try shell.write("app/A.metal", Self.glow)
        try shell.folder.write(".stitchfx.json", "{ severity: { 'not-premultiplied': '\(severity)' } }")
        #expect(
            try shell.check(Self.flags).findings.count == count && shell.run("check app " + Self.flags).status == status
        )
    }

    @Test func aCallOfAnExcludedShaderIsUnchecked() throws {
        try shell.write("app/A.metal", "half4 a(float2 p) { return 1; }")
        try shell.write("app/Vendor/B.metal", Self.glow)
        try shell.folder.write("app/V.swift", "a.colorEffect(ShaderLibrary.glow())")
        try shell.folder.write("app/.stitchfx.json", "{ exclude: ['Vendor'] }")
        let listed = try shell.run("check app --strict --list-unchecked --max-unchecked 1 " + Self.flags)
        #expect(
            listed.status == 0 && listed.output.hasPrefix("Swift calls: 0 checked, 1 unchecked.")
                && listed.errors.hasPrefix("app/V.swift:1:15: note: unchecked"))
        #expect(try shell.run("check app --max-unchecked 0 " + Self.flags).status == 1)
    }

    @Test func aBaselineSurvivesMovesAndAcceptsNothingNew() throws {
        let call = "a.colorEffect(ShaderLibrary.absent())\n"
        try shell.write("app/A.metal", Self.glow)
        try shell.folder.write("app/V.swift", call)
        #expect(try shell.run("check app --strict --write-baseline base.json " + Self.flags).status == 0)
        try shell.folder.write("app/V.swift", "\n\n    " + call)
        try shell.script("mv app moved")
        let check = "check moved --strict --baseline base.json " + Self.flags
        #expect(try shell.run(check).output.hasSuffix("no findings, 2 in the baseline.\n"))
        try shell.folder.write("moved/V.swift", call + call)
        #expect(try shell.run(check).output.contains("1 error, 2 in the baseline"))

        try shell.folder.write("base.json", "{\"version\": 1,\n\"accepted\": [{}]}")
        try shell.expectRefusal(check, status: 1, saying: "base.json:2")
        try shell.expectRefusal("check moved --write-baseline moved/V.swift", status: 1, saying: "is not a baseline")
    }

    @Test func reportsForOtherTools() throws {
        try shell.write("app/<a> & b.metal", Self.glow, "half4 fine(float2 p) { return 1; }")
        try shell.script(
            "GITHUB_STEP_SUMMARY=summary.md \"$0\" check app --github --sarif out/r.sarif --junit out/r.xml \(Self.flags) 2>/dev/null"
        )
        let sarif = try shell.folder.read("out/r.sarif").filter { !$0.isWhitespace }
        #expect(
            sarif.contains("\"uri\":\"app/%3Ca%3E%20%26%20b.metal\"") && sarif.contains("\"level\":\"warning\"")
                && sarif.contains("\"startLine\":4"))
        #expect(try shell.folder.read("summary.md").contains("| warning | `not-premultiplied` | app&#47;&#60;a&#62;"))
        #expect(try shell.folder.read("out/r.xml").contains("tests=\"2\" failures=\"0\""))
        #expect(try shell.run("check app --strict --junit out/r.xml " + Self.flags).status == 1)
        #expect(
            try shell.folder.read("out/r.xml").contains(
                "classname=\"app/&lt;a&gt; &amp; b.metal\" name=\"glow not-premultiplied line 4\"><failure"))
        #expect(
            try shell.run("test app --junit out/r.xml").status == 1
                && shell.folder.read("out/r.xml").contains("<failure type=\"missing\""))
    }

    @Test func generatedSwiftIsHeldAgainstItsShaders() throws {
        func shader(_ more: String) throws {
            try shell.write(
                "app/A.metal", "float2 nudge(float2 p, \(more)float distance) { return p + float2(distance, 0); }")
        }
        try shader("")
        try shell.catalogue([
            "nudge": ("distortion", "maxSampleOffset: [8, 0], parameters: [{name: 'distance', default: 8}]")
        ])
        try shell.script("\"$0\" generate app -o app/Gen.swift")
        try shell.folder.write("app/V.swift", "a.shaderEffect(.nudge(distance: 30))")
        #expect(try shell.check().faults == ["- warm-up-not-called"])
        try shell.folder.write("app/App.swift", "try await ShaderCatalog.warmUp()")
        #expect(try shell.check().faults.isEmpty)

        // What release 9231858 wrote is current, though its offset does not grow.
        try shell.folder.write(
            "app/Gen.swift", readText(at: Checkout["Tests/Features/DynamicChecksTests/Fixtures/released-generated.txt"])
        )
        #expect(try shell.run("generate app -o app/Gen.swift --check").status == 0)
        #expect(try shell.check().findings.map { "\($0.file) \($0.code)" } == ["app/V.swift sample-offset"])
        try shader("float time, ")
        #expect(try shell.check().findings.contains { $0.code == "stale-generated" && $0.severity == "error" })
        try shell.expectRefusal("generate app -o app/Gen.swift --check", status: 1, saying: "no longer matches")
    }
}
