import CommandSupport
import Support
import TestSupport
import Testing

/// How `check` and the other commands tell what Xcode would say of Metal.
@Suite struct MetalVerdictTests {
    private struct Report: Decodable {
        struct FixIt: Decodable, Equatable {
            let line, column, endLine, endColumn: Int
            let file, text: String
        }

        struct Message: Decodable {
            let fixIts: [FixIt]?
            let notes: [Message]?
        }

        let findings: [Message]
    }

    let shell: Shell

    init() throws { shell = try Shell() }

    @Test func jsonHasTheFixItsOfEveryError() throws {
        try shell.folder.write("app/A.metal", "const float pi = 3;\nvec2 f();\nint n = absent;\n")
        let finding = try #require((shell.run("check app --no-catalog --json").json() as Report).findings.first)
        func fixIt(line: Int, length: Int, _ text: String) -> [Report.FixIt] {
            [.init(line: line, column: 1, endLine: line, endColumn: 1 + length, file: "app/A.metal", text: text)]
        }
        #expect(finding.fixIts == fixIt(line: 1, length: 5, "constant"))
        #expect(finding.notes?.map(\.fixIts) == [fixIt(line: 2, length: 4, "float2"), nil])
    }

    @Test func theVersionIsAFlagAndPartOfTheCachesKey() throws {
        try shell.write("A.metal", "half4 a(float2 p) { return [] { return half4(1); }(); }")
        #expect(try shell.run("render A.metal -o a.png --size 1x1").status == 0)
        try shell.expectRefusal(
            "render A.metal -o a.png --size 1x1 --metal-version 3.1", status: 1, saying: "came with iOS 18")
        try shell.expectRefusal("check A.metal --metal-version 3", status: 2, saying: "--metal-version")
    }

    @Test func aLinkErrorIsOneFindingAndStopsOnlyTheEffectThatMeetsIt() throws {
        let effects =
            "[[stitchable]] half4 a(float2 p) { return hash(p); }\n[[stitchable]] half4 b(float2 p) { return 1; }"
        try shell.folder.write("app/A.metal", "float hash(float2);\nfloat first() { return hash(0); }\n" + effects)
        #expect(try shell.check("--no-catalog --size 8x8").faults == ["- link"])
        #expect(try shell.run("render app/A.metal:b -o b.png --size 1x1").status == 0)
    }

    @Test func dataAsAStructDrawsWithAWarningThatCanBeWaived() throws {
        let effect =
            "[[stitchable]] half4 a(float2 p, constant Look &look, int size) { return half4(look.red, 0, 0, 1); }"
        try shell.folder.write("app/A.metal", "struct Look { float2 unused; float red; };\n" + effect)
        try shell.folder.write("look.bin", [Float(0), 0, 0.2, 0].withUnsafeBytes { Data($0) })
        #expect(try shell.render("app/A.metal --size 1x1 --set look=look.bin")[0, 0].red == 51)
        #expect(try shell.check("--no-catalog --size 8x8").faults.contains("a undocumented"))
        try shell.catalogue(["a": ("fill", "parameters: [{name: 'look'}], waive: {undocumented: 'For iOS only'}")])
        let checked = try shell.check()
        #expect(!checked.faults.contains("a undocumented") && checked.waived.map(\.reason) == ["For iOS only"])
    }
}
