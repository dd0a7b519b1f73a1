import SIMDCodeGen
import ShaderToolchain
import Support
import TestSupport
import Testing

private struct Listed: Decodable, Equatable {
    struct Parameter: Decodable, Equatable {
        let name, type: String
        let `default`, min, max: Float?
    }

    let name, kind: String
    let title: String?
    let parameters: [Parameter]
}

@Suite struct ListTests {
    @Test func showsBindingsAndRanges() throws {
        let shell = try Shell()
        try shell.write("a/Wave.metal", "float2 wave(float2 p, float secs, float amount, half4 ink) { return p; }")
        try shell.folder.write(
            "a/catalog.json",
            """
            {effects: [{name: 'wave', title: 'Wave', summary: 'Sways.', kind: 'distortion', parameters: [
              {name: 'amount', default: 4, min: 0, max: 8, step: 0.5}, {name: 'ink', default: '#ff880080'}]}]}
            """)
        #expect(
            try shell.run("list a").output == """
                wave (distortion)  a/Wave.metal:4
                  Wave: Sways.
                    secs    uniform  time
                    amount  float    4          from 0 to 8 by 0.5
                    ink     color    #ff880080

                """)
    }

    @Test func aBrokenFileHidesNoOther() throws {
        let shell = try Shell()
        try shell.write("Broken.metal", "half4 broken(")
        let outcome = try shell.run("list . --json")
        #expect(outcome.status == 1 && outcome.errors.hasPrefix("Broken.metal:4:"))
        let listed: [Listed] = try outcome.json()
        #expect(listed.map { "\($0.name) \($0.kind)" } == ["flat fill", "invert color", "scale color"])
        #expect(listed.first?.parameters == [.init(name: "red", type: "float", default: 0.2, min: nil, max: nil)])
    }

    @Test func withNoPathListsWhatNamesReach() throws {
        let shell = try Shell()
        try shell.write("Effects/Mine.metal", "half4 mine(float2 p) { return 1; }")
        struct Named: Decodable { let name: String }
        let names = try (shell.run("list --json").json() as [Named]).map(\.name)
        #expect(names.first == "mine" && names.contains("ripple"))
    }
}

@Suite struct BuildTests {
    @Test func librariesCarryTheirEntriesAndNeedNoCompiler() throws {
        var shell = try Shell()
        try shell.folder.write(
            "catalog.json",
            "{effects: [{name: 'flat', title: 'Flat', kind: 'fill', parameters: [{name: 'red', default: 0.4, max: 1}]}]}"
        )
        #expect(try shell.run("build . -o out/lib").output == "out/lib/flat.so\nout/lib/invert.so\nout/lib/scale.so\n")
        let fromSource: [Listed] = try shell.run("list Flat.metal --json").json()

        shell.environment["STITCHFX_CLANG"] = "absent"
        #expect(try shell.run("list out/lib/flat.so --json").json() == fromSource)
        for instructionSet in InstructionSet.runnable {
            shell.environment["STITCHFX_ISA"] = instructionSet.rawValue
            #expect(try shell.pixel("out/lib/flat.so invert --effects out") == [153, 255, 255, 255])
        }
    }

    #if arch(x86_64)
        @Test(.enabled(if: InstructionSet.runnable.contains(.avx2))) func aLibraryPicksItsKernelWhenLoaded() throws {
            var shell = try Shell()
            // Only a fused multiply-add keeps the last bit of this square, and SSE2 has none.
            try shell.write(
                "Fused.metal",
                "half4 fused(float2 p) { float x = p.x * 8194; return half4(fma(x, x, -16785408.0), 0, 0, 1); }")
            _ = try shell.run("build Fused.metal -o .")
            let reds = try ["", "avx2", "sse2"].map { cap in
                shell.environment["STITCHFX_ISA"] = cap
                return try shell.pixel("fused.so")[0]
            }
            #expect(reds == [255, 255, 0])
        }
    #endif

    @Test func refusesTwoEffectsOfOneName() throws {
        let shell = try Shell()
        for name in ["A", "B"] { try shell.write("a/\(name).metal", "half4 same(float2 p) { return 1; }") }
        let outcome = try shell.run("build a -o lib")
        #expect(outcome.status == 1 && outcome.errors.contains("a second 'same' would replace lib/same.so"))
    }
}

@Suite struct BenchTests {
    private struct Timing: Decodable {
        let medianMs, minMs: Double
        let frames, threads, width, height: Int
        let instructionSet: String
    }

    @Test func reportsWhatItMeasured() throws {
        var shell = try Shell()
        let plainest = InstructionSet.runnable.last!.rawValue
        shell.environment["STITCHFX_ISA"] = plainest
        let timing: Timing = try shell.run("bench Flat.metal --size 30x20 --scale 2 --frames 4 --threads 3 --json")
            .json()
        #expect([timing.frames, timing.threads, timing.width, timing.height] == [4, 3, 60, 40])
        #expect(timing.instructionSet == plainest)
        #expect(timing.minMs <= timing.medianMs)
    }
}
