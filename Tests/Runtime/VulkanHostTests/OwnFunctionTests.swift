import CodeGen
import CompilerDriver
import ShaderIR
import Support
import TestSupport
import Testing

/// A GPU's own sine and division serve wherever their error cannot show.
struct OwnFunctionTests {
    private func body(of statements: String, isPortable: Bool = false) throws -> Substring {
        let folder = try ScratchFolder()
        let text = """
            #include <metal_stdlib>
            using namespace metal;
            [[stitchable]] half4 probe(float2 p, float k) { float x = 0; \(statements); return half4(x); }
            """
        let file = try TestToolchain.toolchain().open(FilePath("\(try folder.write("probe.metal", text))"))
        let shader = try file.shader(
            of: file.bind(file.declarations.effects[0]), arithmetic: Arithmetic(isPortable: isPortable))
        return try #require(GPUKernel.of(shader).source.split(separator: "void main").last)
    }

    @Test(arguments: [
        "x = sin(p.x / k)", "for (int i = 0; i < int(k); i++) x += cos(p.y + i) / k", "x = length(sin(p) / k)",
        "x = floor(p.y) * sin(p.x / k)",
        "x = 8; for (int i = 0; i < int(k); i++) { float d = length_squared(sin(p / k + i)); if (d < x) x = d; } x = sqrt(x)",
    ])
    func smoothResultsTakeTheDevicesOwn(statements: String) throws {
        #expect(try !body(of: statements).contains(/fx_sin|fx_cos|fx_divide/))
        #expect(try body(of: statements, isPortable: true).contains("fx_divide"))
    }

    @Test(arguments: [
        ("x = fract(sin(p.x) * 4.5)", "fx_sin"), ("x = sin(sin(p.x) * 43758.5)", "fx_sin"),
        ("x = floor(p.x / k)", "fx_divide"), ("x = p.x / k >= 1", "fx_divide"), ("x = sqrt(1 - cos(p.x))", "fx_cos"),
        ("x = sin(p.x) / p.x", "fx_sin"), ("x = sqrt(1 - length_squared(sin(p)))", "fx_sin"),
        ("x = sin(p.x); x = x * x < 1", "fx_sin"),
        ("x = 8; for (int i = 0; i < int(k); i++) x = min(x, 1 + sin(p.x + i)); x = sqrt(x)", "fx_sin"),
        ("for (float t = 0; t < 1; t += 1 / k) x += p.x", "fx_divide"),
        ("float a[4] = {}; a[int(p.y) & 3] = sin(p.x); x = floor(a[int(p.x) & 3])", "fx_sin"),
        ("for (int i = 0; i < int(k); i++) { x = cos(x + p.x); if (i == int(p.y)) break; } x = int(x * 9)", "fx_cos"),
    ])
    func magnifiedResultsTakeTheCPUsSteps(statements: String, function: String) throws {
        #expect(try body(of: statements).contains(function))
    }
}
