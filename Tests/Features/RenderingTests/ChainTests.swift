import CommandSupport
import MediaIO
import StitchFXHost
import Support
import TestSupport
import Testing

/// A catalog's chains and subjects, in each command that takes an effect.
struct ChainTests {
    private let shell: Shell

    init() throws {
        shell = try Shell.bare()
        try shell.write(
            "Effects/Steps.metal",
            "half4 add(float2 p, half4 c, float red = 0, float green = 0) { return c + half4(red, green, 0, 0); }",
            "half4 halve(float2 p, half4 c) { return half4(c.rgb / 2, c.a); }",
            "half4 show(float2 p, half4 c, texture2d<half> other) { return half4(other.get_width() / 2550.0, 0, 0, 1); }",
            "half4 plain(float2 p) { return 1; }")
        try catalog(
            "{ name: 'both', set: { green: 0.2 }, steps: [{ effect: 'add', set: { red: 0.2 } }, { effect: 'halve' }, { effect: 'add' }] }"
        )
    }

    private func catalog(_ chains: String, effects: String = "") throws {
        try shell.folder.write("Effects/catalog.json", "{ effects: [\(effects)],\nchains: [\(chains)] }")
    }

    @Test func aChainIsItsStepsWithItsValues() throws {
        #expect(try shell.pixel("both") == [126, 127, 25, 255])
        #expect(try shell.pixel("both") == shell.pixel("add halve add --set green=0.2 --set 1.red=0.2"))
        #expect(
            try shell.pixel("Effects/catalog.json:both halve")
                == shell.pixel("add halve add halve --set green=0.2 --set 1.red=0.2"))
        #expect(try shell.pixel("both --set 3.red=0.4 --set both.green=0") == [228, 50, 25, 255])
        try shell.expectRefusal("render both --set 4.red=1 -o a.png", status: 2, saying: "'4'")
        try shell.expectRefusal("render boht -o a.png", status: 2, saying: "did you mean 'both'")
        try shell.expectRefusal("emit both --stage ir", status: 2, saying: "is a chain")
        #expect(
            try shell.run("list Effects").output.contains(
                "both (chain)  Effects/catalog.json:2\n  add, then halve, then add"))
    }

    @Test func eachStepCanBeTracedOverWhatTheOthersDrew() throws {
        #expect(
            try shell.run("trace both --step 2 --at 1,1 --input in.png").output.contains("stored as 126, 76, 25, 255"))
        #expect(try shell.run("trace both --at 1,1 --input in.png").output.contains("stored as 126, 127, 25, 255"))
        try shell.expectRefusal("trace both --step 4 --at 1,1", status: 2, saying: "the last is 3")
    }

    @Test(arguments: [
        ("{ name: 'a', steps: [{ effect: 'halv' }] }", "did you mean 'halve'"),
        ("{ name: 'a', steps: [{ effect: 'add', set: { rde: 1 } }] }", "did you mean 'red'"),
        ("{ name: 'a', set: { blue: 1 }, steps: [{ effect: 'add' }] }", "'blue'"),
        ("{ name: 'a', steps: [{ effect: 'add', set: { red: [1, 2] } }] }", "its value is one number"),
        ("{ name: 'a', steps: [{ effect: 'add' }, { effect: 'plain' }] }", "is a fill"),
        ("{ name: 'a', steps: [] }", "from 1 to 16 steps"),
        ("{ name: 'a', subject: 'txet', steps: [{ effect: 'add' }] }", "is no subject"),
    ])
    func aFaultHasItsPlaceInEveryCommand(chain: String, words: String) throws {
        try catalog(chain)
        for command in [
            "render a -o a.png", "list Effects", "generate Effects", "check Effects --size 4x4",
            "test Effects --only a",
        ] {
            let outcome = try shell.run(command)
            let said = outcome.errors + outcome.output
            #expect(
                outcome.status != 0 && said.contains("catalog.json:2:") && said.contains(words), "\(command): \(said)")
        }
    }

    @Test func checkTriesTheValuesOfEachStepAndRefusesATakenName() throws {
        try shell.write("app/A.metal", "float2 shift(float2 p, float by) { return p + float2(by, 0); }")
        func faults(_ chains: String) throws -> [String] {
            let entry =
                "{ name: 'shift', title: 'S', kind: 'distortion', maxSampleOffset: [4, 0], parameters: [{ name: 'by', default: 2 }] }"
            try shell.folder.write(
                "app/catalog.json", "{ effects: [\(entry)], chains: [\(chains)], warmup: ['shift'] }")
            return try shell.check("--size 32x32").faults
        }
        #expect(try faults("{ name: 'near', steps: [{ effect: 'shift', set: { by: 4 } }] }") == [])
        #expect(try faults("{ name: 'far', steps: [{ effect: 'shift', set: { by: 9 } }] }") == ["shift sample-offset"])
        #expect(try faults("{ name: 'shift', steps: [{ effect: 'shift' }] }") == ["shift duplicate"])
        #expect(
            try faults("{ name: 'lost', subject: 'gone.png', steps: [{ effect: 'shift' }] }") == [
                "lost catalog-mismatch"
            ])
    }

    @Test func checkFollowsAChainsFactoryAndSeesWhenThatIsStale() throws {
        #expect(try shell.run("check Effects --fix --size 4x4").status == 0)
        try shell.script("mv Effects app; $0 generate app -o app/Made.swift")
        try shell.folder.write(
            "app/V.swift", "let v = Color.red.shaderEffect(.both(red1: 0.5)).task { try? await ShaderCatalog.warmUp() }"
        )
        func faults() throws -> [String] {
            try shell.check("--size 4x4").faults.filter { $0.hasPrefix("-") || $0.contains("call-") }
        }
        #expect(try faults() == [] && shell.check("--size 4x4").calls.checked == 1)
        try shell.script("sed -i 's/green: 0.2/green: 0.3/' app/catalog.json")
        #expect(
            try faults() == ["- stale-generated"] && shell.run("generate app -o app/Made.swift --check").status == 1)
    }

    @Test func aGoldenKeepsTheValuesThatItWasRecordedWith() throws {
        #expect(try shell.run("test Effects --record --only both").status == 0)
        #expect(try shell.folder.read("Effects/Goldens/both/cases.json").contains("\"1.red\": 0.2"))
        try shell.script("sed -i 's/red: 0.2/red: 0.9/' Effects/catalog.json")
        #expect(try shell.run("test Effects --only both").status == 0)
        try shell.script("sed -i 's|c.rgb / 2|c.rgb / 3|' Effects/Steps.metal")
        #expect(try shell.run("test Effects --only both").output.contains("mismatch"))
    }

    @Test func anEntryNamesItsSubjectAndItsImage() throws {
        try Picture(width: 60, height: 20, filledWith: .init(red: 8, green: 0, blue: 0)).writePNG(
            to: shell.folder["Effects/a b@2x.PNG"])
        try catalog(
            "{ name: 'onText', subject: 'text', steps: [{ effect: 'show', set: { other: 'a b@2x.PNG' } }] }",
            effects: "{ name: 'halve', title: 'H', kind: 'color', subject: 'a b@2x.PNG' },"
                + "{ name: 'show', title: 'S', kind: 'color', parameters: [{ name: 'other', default: 'button' }] }")
        let own = try shell.render("halve --padding 1")
        #expect(own.width == 64 && own[2, 2].red == 4)
        #expect(try shell.pixel("halve")[0] == 100)
        #expect(try shell.pixel("show")[0] == 72 && shell.pixel("show --set other=subject:phone")[0] == 117)
        try shell.script("ln Effects/a*.PNG same.png")
        try shell.expectRefusal("render halve -o same.png", status: 1, saying: "is an input")
        let text = try shell.render("onText")
        #expect(text.width == 900 && text.height == 240 && text[0, 0].red == 6)
    }
}
