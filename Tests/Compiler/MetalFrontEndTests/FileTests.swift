import CompilerDriver
import MetalFrontEnd
import ShaderIR
import Support
import TestSupport
import Testing

@Suite struct FileTests {
    private static let examples = [
        Case("clang's\n\nint f() { return n; }\n>>> Shader.metal:3:18: error: use of undeclared identifier 'n'"),
        Case(
            "ours\n\nvoid f() { a:; }\n>>> Shader.metal:3:12: error: labeled statements are not supported in Metal; remove the label"
        ),
        Case(
            "unnamed\nconstant struct { int v; } s = {5};\nkernel void k() { absent(); }\nSHOW(s.v)\n>>> show draws 5"),
        Case(
            "patched\nconstant int2 n = 2;\nfloat f() { float a[n.x]; return sizeof(a); }\nSHOW(f())\n>>> show draws 8"),
    ]

    @Test(arguments: examples) func aByteOrderMarkAndCRLFChangeNothing(_ example: Case) throws {
        var saved = example
        saved.files = example.files.mapValues { "\u{feff}" + $0.replacing("\n", with: "\r\n") }
        #expect(try saved.outcome() == example.expected)
    }

    @Test(arguments: examples) func anOddPathChangesNothing(_ example: Case) throws {
        #expect(try example.outcome(under: "Zoë's \"new\" a:1:2 (copy)/") == example.expected)
    }

    @Test func dependenciesAreTheFilesThatWereNeeded() throws {
        let example = Case(
            """
            dependencies
            float gain();
            SHOW(gain())
            --- Gain.metal
            #include "Gain.h"
            float gain() { return GAIN; }
            --- Gain.h
            #define GAIN 1
            --- Unrelated.metal
            """
        )
        let folder = try ScratchFolder()
        let toolchain = try TestToolchain.toolchain()
        let reader = MetalReader(
            clang: toolchain.clangPath, headers: Toolchain.metalHeaders, workFolder: folder["headers"])
        let path = try example.write(to: folder, under: "\"a\": b/")
        let recorder = DependencyRecorder()
        let source = try reader.read(FilePath(path), recorder: recorder)
        func paths(_ names: String...) -> Set<FilePath> { Set(names.map { folder["\"a\": b/" + $0] as FilePath }) }
        #expect(recorder.dependencies.files == paths("Shader.metal", "Metal.h"))
        _ = try source.lower(
            toolchain.open(FilePath(path)).bind(source.declarations.effects[0]).signature, arithmetic: Arithmetic())
        #expect(recorder.dependencies.files == paths("Shader.metal", "Gain.h", "Gain.metal", "Metal.h"))
    }

    @Test(arguments: [
        ("#pragma METAL fp contract(off)", false), ("#  pragma clang fp \\\n contract( off )", false),
        ("#pragma STDC FP_CONTRACT OFF", false), ("_Pragma(\"clang fp contract(off)\")", false),
        ("#define EXACT _Pragma(\"clang fp contract(off)\")\nEXACT", false),
        ("// #pragma METAL fp contract(off)", true), ("/*\n#pragma METAL fp contract(off)\n*/", true),
        ("// _Pragma(\"clang fp contract(off)\")", true), ("#define ON 1 // not fp contract(off)", true),
    ])
    func onlyAPragmaOutsideCommentsTurnsFusingOff(text: String, fuses: Bool) throws {
        let folder = try ScratchFolder()
        let path = try Case("fusing\n\(text)\nSHOW(p.x * p.y + 1)").write(to: folder)
        let file = try TestToolchain.toolchain().open(FilePath(path))
        let shader = try file.shader(of: file.bind(file.effects[0]), arithmetic: Arithmetic()).shader
        #expect(shader.operations.contains(.multiplyAdd) == fuses)
        withExtendedLifetime(folder) {}
    }

    @Test func runawayInliningIsRefused() throws {
        let doublings = (1...40).map { "float f\($0)(float x) { return f\($0 - 1)(f\($0 - 1)(x)); }" }.joined()
        let outcome = try Case("doubling\nfloat f0(float x) { return sin(x); } \(doublings)\nSHOW(f40(1))").outcome()
        #expect(
            outcome == ["Shader.metal:3:1: error: with its calls inlined, this shader has more than 500000 operations"]
        )
    }

    @Test func deepNestingIsRefused() throws {
        let sum = Case("sum\nint f() { return 1\(String(repeating: "+1", count: 2010)); }")
        #expect(try sum.outcome() == ["Shader.metal:2: error: this nests more than 2000 deep; split it up"])
    }
}
