import Goldens
import MediaIO
import StitchFXHost
import Support
import TestSupport
import Testing

struct CaseFileTests {
    /// Shows the settings that it was given, as codes.
    static let probe = """
        #include <metal_stdlib>
        using namespace metal;
        [[stitchable]] half4 probe(float2 p, half4 c, float time, float2 touch, float touchAge, float gain = 1) {
            return half4(c.r * gain, (time + 10 * touchAge) / 255, touch.x / 255, 1);
        }
        """

    let folder: ScratchFolder

    init() throws { folder = try ScratchFolder() }

    private func record(_ cases: String) throws -> [GoldenResult] {
        let input = try Picture(width: 4, height: 2) { x, _ in .init(red: UInt8(10 * x), green: 0, blue: 0) }
        try folder.write("probe/cases.json", "{ version: 1, input: 'in.png', \(cases) }")
        try input.writePNG(to: folder["probe/in.png"])
        let shader = try folder.write("Probe.metal", Self.probe)
        return try GoldenRun(.record { _ in input }, in: GoldenStore(path: FilePath(folder.path)))
            .results(for: "probe") { try GoldenSubject(TestToolchain.effect(inFile: shader)) }
    }

    /// Users' stored goldens rest on these meanings.
    @Test func versionOneMeansWhatItAlwaysDid() throws {
        let results = try record(
            """
            set: { gain: 2 },
            cases: {
              bare: {}, own: { time: 3, touchAge: 4, touch: [9, 0], set: { gain: 3 } },
              cut: { size: [2, 2] }, fine: { size: [4, 2], scale: 2 }, padded: { padding: 1 },
            }
            """)
        #expect(results.map(\.status) == Array(repeating: .recorded, count: 5))
        let pictures = try results.map { try Picture(contentsOfFile: $0.file) }
        let reds = pictures.map { picture in (0..<picture.width).map { picture[$0, 1].red } }
        #expect(reds[0] == [0, 20, 40, 60] && pictures[0][0, 0] == .init(red: 0, green: 0, blue: 2))
        #expect(pictures[1][1, 0] == .init(red: 30, green: 43, blue: 9))
        #expect(reds[2] == [20, 40])
        #expect(reds[3] == [0, 0, 20, 20, 40, 40, 60, 60])
        #expect(reds[4] == [0, 0, 20, 40, 60, 0])
    }

    @Test(arguments: [
        ("a: { set: { gian: 1 } }", "did you mean 'gain'"), ("a: { size: 4 }", "is [x, y]"),
        ("a: { size: [1e6, 1e6] }", "too large"), ("a: { scale: 0 }", "above 0"),
        ("a: { input: 'gone.png' }", "gone.png"), ("'../a': {}", "cannot name a golden"),
        ("'in': {}", "is an input"),
    ])
    func aBadCaseStopsNoOther(text: String, words: String) throws {
        let results = try record("cases: { \(text), good: {} }")
        #expect(results.map(\.status) == [.error, .recorded])
        #expect(results[0].message?.contains(words) == true && results[0].message?.contains("cases.json:") == true)
    }

    @Test(arguments: ["one.png", "one.excess.png"]) func keepsWhatAnotherEffectsCaseReads(name: String) throws {
        try folder.write("other/cases.json", "{ version: 1, cases: { a: { input: 'link.png' } } }")
        try folder.write("probe/" + name, "the input")
        symlink("../probe/" + name, folder["other/link.png"])
        #expect(try record("cases: { one: {} }")[0].message?.contains("is an input") == true)
        #expect(try folder.read("probe/" + name) == "the input")
    }

    @Test func keepsALinkedFileOfAnotherKind() throws {
        try folder.write("probe/notes", "notes")
        symlink("notes", folder["probe/one.png"])
        #expect(try record("cases: { one: {} }")[0].message?.contains("is not a PNG") == true)
        #expect(try folder.read("probe/notes") == "notes")
    }

    @Test func keepsAFailuresPictureThatACaseReads() throws {
        try folder.write("probe/cases.json", "{ version: 1, cases: { a: { input: '../stitchfx-failures/a.png' } } }")
        try folder.write("stitchfx-failures/a.png", "the input")
        let fault = #expect(throws: Diagnostic.self) { try GoldenStore(path: FilePath(folder.path)).clearFailures() }
        #expect(fault?.message.contains("is an input") == true && folder.has("stitchfx-failures/a.png"))
    }

    @Test(arguments: [
        ("{ version: 2, novelty: 1 }", "newer StitchFX"), ("{ cases: { a: {} } }", "needs a \"version\""),
        ("{ version: 1, cases: {} }", "no case"), ("{ version: 1, cases: { a: { tiem: 1 } } }", "mean 'time'"),
    ])
    func refusesABadFile(text: String, words: String) {
        let fault = #expect(throws: Diagnostic.self) { try CaseFile(Array(text.utf8), file: "cases.json") }
        #expect(fault?.message.contains(words) == true)
    }

    @Test func pinningOnlyAddsAndAddsOnce() throws {
        var random = SeededGenerator(seed: 5)
        let parameters = [
            ParameterDescription(name: "a", type: .float, defaultValue: [1e-7]),
            ParameterDescription(name: "b", type: .colorArray, defaultValue: [0.5, 0, 0, 0.5]),
            ParameterDescription(name: "c", type: .floatArray, defaultValue: []),
        ]
        for _ in 0..<200 {
            func one(of choices: String...) -> String { choices.randomElement(using: &random)! }
            let set = one(of: "", "set: {},", "set: { // é {\r\n},", "set: { a: 1 },", "'set': { c: [], a: 2, },")
            let members = [set, "version: 1 /* one */,", "cases: { x: { set: { b: [] } } },"].shuffled(using: &random)
            let before = Array((one(of: "", "\u{feff}", "// {\r\n") + "{" + members.joined() + "}").utf8)
            let after = try #require(try CaseFile(before, file: "cases.json").pinning(parameters))
            #expect(try CaseFile(after, file: "cases.json").pinning(parameters) == nil)
            let kept = zip(before, after).prefix { $0 == $1 }.count
            #expect(after.suffix(before.count - kept) == before[kept...])
        }
    }
}
