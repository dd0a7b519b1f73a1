import CommandSupport
import StitchFXHost
import TestSupport
import Testing

@Suite struct NativeMathsTests {
    /// Each is a colour, spelled alike in the three languages. `t` runs from -1 to 2 along a row, and `u` and `v` follow it.
    private static let expressions = [
        "float3(saturate(t), clamp(t, 0.25, 0.5), fract(t))", "float3(step(0.5, t), sign(t), abs(t))",
        "float3(mix(0.25, 0.5, t), smoothstep(0, 1, t), smoothstep(1, 0.5, t))", "float3(min(t, 0.5), max(t, 0.5), 0)",
        "saturate(u) / 2", "clamp(u, 0.25, 0.5)", "clamp(u, v, v + 0.25)", "fract(u)", "step(0.5, u)", "step(u, v)",
        "sign(u) / 4 + 0.5", "abs(u)", "mix(u, v, 0.25)", "mix(u, v, v)", "smoothstep(0, 1, u)",
        "smoothstep(v, v + 1, u)",
        "min(u, v)", "min(u, 0.5)", "max(u, v)", "max(u, 0.5)", "floor(u) / 4 + 0.5", "ceil(u) / 4", "round(u) / 4",
        "sqrt(v)", "rsqrt(v + 1)", "float3(length_squared(u) / 4, rsqrt(t + 3), 0)", "sin(u)", "cos(u)", "tan(v)",
        "tanh(u)", "exp(u) / 4", "exp2(u) / 4", "log(v + 1)", "log2(v + 1)",
        "pow(v, 2.5)", "pow(v, v)", "fmod(u, 0.75) + 0.25", "fmod(u, v)", "atan2(v, u) / 4",
        "float3(dot(u, v), length(u.xy), distance(u, v)) / 2", "normalize(u)", "cross(u, v) + 0.5", "reflect(u, v)",
        "float3(u.xy.yx, u.b)", "float4(u, t).rgb * float4(v, t).a", "float3(length(float4(u, 1)) / 4, u.r, u.g)",
    ]

    @Test func cAndSwiftGiveMetalsAnswers() throws {
        let shell = try Shell()
        let cases = Self.expressions.enumerated().map { "case \($0): return float4(\($1), 1);" }.joined(separator: "\n")
        let values = ["t = p.x / 21.3 - 1", "u = float3(t, 1 - t, t * t - 0.3)", "v = float3(0.2, t / 4 + 0.4, 0.7)"]
        let body = "float \(values[0]); float3 \(values[1]), \(values[2]);\nswitch ((int)p.y) {\n\(cases)\n}\nreturn 0;"
        try shell.write("a.metal", "half4 a(float2 p) { return half4([&]() -> float4 {\n\(body)\n}()); }")
        try shell.folder.write(
            "b.effect.c",
            "#include <stitchfx_effect.h>\nstatic float4 b(float2 p, const stitchfx_view *view) {\n\(body)\n}\nSTITCHFX_FILL_EFFECT(b);"
        )
        try shell.folder.write(
            "c.effect.swift",
            """
            import StitchFXEffect
            typealias float3 = SIMD3<Float>
            typealias float4 = SIMD4<Float>
            func length_squared(_ x: float3) -> Float { lengthSquared(x) }
            @main struct C: FillEffect {
                func color(at p: SIMD2<Float>, uniforms: Uniforms) -> float4 {
                    \(values.map { "let \($0)" }.joined(separator: "\n"))
                    switch Int(p.y) {
                    \(cases)
                    default: return .zero
                    }
                }
            }
            """)
        let size = " --size 64x\(Self.expressions.count)"
        let metal = try shell.render("a.metal" + size)
        for file in ["b.effect.c", "c.effect.swift"] {
            let native = try shell.render(file + size)
            for (y, expression) in Self.expressions.enumerated() {
                let gaps = (0..<64).flatMap {
                    zip(native[$0, y].bytes, metal[$0, y].bytes).map { abs(Int($0) - Int($1)) }
                }
                #expect(gaps.max()! <= 1 && metal[0, y] != metal[40, y], "\(expression) in \(file)")
            }
        }
    }

    @Test(arguments: ["#include <stdlib.h>", "#include <tgmath.h>\n#define abs(x) ((x) < 0 ? -(x) : (x))"])
    func aCFileKeepsItsOwnNames(head: String) throws {
        let shell = try Shell()
        try shell.folder.write(
            "a.effect.c",
            """
            \(head)
            #include <stitchfx_effect.h>
            #define max(a, b) 0.2f
            STITCHFX_FLOAT(step, 0.4f, 0, 1);
            static float mix(float a, float b, float t) { return clamp(3, 0, 0.6f); }
            static float4 a(float2 p, const stitchfx_view *view) {
                int lengths[] = {abs(-1), sqrt(4), pow(2, 2)};
                return (float4){max(0, 1), step, mix(0, 1, 0), lengths[abs(-2)] - 3};
            }
            STITCHFX_FILL_EFFECT(a);
            """)
        #expect(try shell.pixel("a.effect.c") == [51, 102, 153, 255])
    }

    @Test func aSwiftFileKeepsItsOwnNames() throws {
        let shell = try Shell()
        try shell.folder.write(
            "a.effect.swift",
            """
            import StitchFXEffect
            func mix(_ a: Float, _ b: Float, _ t: Float) -> Float { 0.6 }
            extension SIMD4<Float> { var r: Float { 0.2 } }
            @main struct A: FillEffect {
                @Param var step: Float = 0.4
                func color(at p: SIMD2<Float>, uniforms: Uniforms) -> SIMD4<Float> { [SIMD4<Float>.one.r, step, mix(0, 1, 0), 1] }
            }
            """)
        #expect(try shell.pixel("a.effect.swift") == [51, 102, 153, 255])
    }
}
