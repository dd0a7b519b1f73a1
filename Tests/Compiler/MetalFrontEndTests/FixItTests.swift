import CompilerDriver
import Support
import TestSupport
import Testing

@Suite struct FixItTests {
    /// An error may hide others, so this goes round as an editor's user would.
    private static func mended(_ example: Case) throws -> String {
        let folder = try ScratchFolder()
        let path = try example.write(to: folder)
        for _ in 0..<4 {
            do {
                _ = try TestToolchain.toolchain().open(FilePath(path))
                return try folder.read("Shader.metal")
            } catch let errors as Diagnostics {
                let fixIts = errors.all.flatMap(\.fixIts)
                try #require(!fixIts.isEmpty, "\(errors)")
                try folder.write("Shader.metal", applying(fixIts, to: folder.read("Shader.metal")))
            }
        }
        throw Diagnostic("it still does not compile:\n\(try folder.read("Shader.metal"))")
    }

    private static func applying(_ fixIts: [FixIt], to text: String) -> String {
        var bytes = Array(text.utf8)
        let lineStarts = [0] + bytes.indices.filter { bytes[$0] == UInt8(ascii: "\n") }.map { $0 + 1 }
        func offset(_ place: SourcePlace) -> Int { lineStarts[place.line! - 1] + place.column! - 1 }
        for fixIt in fixIts.sorted(by: { offset($0.start) < offset($1.start) }).reversed() {
            bytes.replaceSubrange(offset(fixIt.start)..<offset(fixIt.end), with: fixIt.text.utf8)
        }
        return String(decoding: bytes, as: UTF8.self)
    }

    @Test(arguments: try Case.all(in: "Advice")) func theFixItsMakeItCompile(_ example: Case) throws {
        #expect(try Self.mended(example) != example.files["Shader.metal"])
    }

    @Test(arguments: [
        ("SHOW(10 * mod(-1.0, 3.0))", 20),
        (
            "void set(out float a, inout float b) { a = 3; b *= a; }\nfloat f(float a, float b) { set(a, b); return a + b; }\nSHOW(f(0, 2))",
            9
        ),
        (
            "float f(float3 v, float2x2 m) { v.xz *= m + m; return v.z; }\nSHOW(f(float3(1, 0, 2), float2x2(0, 0, 3, 5)))",
            26
        ),
        ("float f(float y, float x) { return atan(y, x); }\nSHOW(round(degrees(f(1, -1))))", 135),
    ])
    func mendedCodeMeansWhatGLSLDid(code: String, red: Int) throws {
        var example = Case("port\n" + code.replacing("SHOW(", with: "float value() { return (") + "; }\nSHOW(value())")
        example.files["Shader.metal"] = try Self.mended(example)
        #expect(try example.outcome() == ["show draws \(red)"])
    }

    @Test func anExcerptShowsTheUsersLineAndMetalsNames() throws {
        let folder = try ScratchFolder()
        let path = try folder.write("a.metal", "#include <metal_stdlib>\nfloat é(float x) {\treturn cos(x); }\n")
        let error = #expect(throws: Diagnostics.self) { try TestToolchain.toolchain().open(FilePath(path)) }
        let expected = [
            "    2 | float é(float x) { return cos(x); }", "      |                           ^",
            "      |                           metal::cos",
        ]
        #expect(error?.all.first?.excerpt == expected)
    }
}
