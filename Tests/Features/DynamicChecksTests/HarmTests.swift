import CommandSupport
import TestSupport
import Testing

/// Each test plants a fault beside a near miss.
struct HarmTests {
    let shell: Shell

    init() throws { shell = try Shell() }

    /// Each as "effect code severity".
    private func verdicts(_ flags: String = "--size 64x64") throws -> [String] {
        try shell.check("--no-catalog " + flags).findings.map { "\($0.effect ?? "-") \($0.code) \($0.severity)" }
            .sorted()
    }

    @Test func severityFollowsTheShareOfTheView() throws {
        try shell.write(
            "app/A.metal", "half4 most(float2 p) { return half4(sqrt(8 - p.x), 0, 0, 1); }",
            "half4 some(float2 p) { return half4(sqrt(p.x - 16), 0, 0, 1); }",
            "half4 row(float2 p) { return half4(1 / (p.y - 8.5), 0, 0, 1); }",
            "half4 same(float2 p, half4 c) { return c; }", "half4 gone(float2 p, half4 c) { return c * 0; }")
        #expect(try verdicts() == ["gone always-clear error", "most not-finite error", "some not-finite warning"])
        #expect(try shell.check("--no-catalog --size 64x64")["some"].message.contains("in 25% of the view"))
        #expect(
            try verdicts("--size 64x64 --pedantic").filter { $0.hasPrefix("row") || $0.hasPrefix("same") } == [
                "row not-finite warning", "same no-visible-effect warning",
            ])
    }

    @Test func aVariableThatIsReadBeforeItIsSet() throws {
        try shell.write(
            "app/A.metal",
            "half4 sum(float2 p) { float other;\nfloat3 light; other = 1; light += p.x / 99; return half4(half3(light), other); }",
            "half4 set(float2 p) { float3 a, b{}; struct { float x, y; } s; s.x = p.y / 99; auto t = s; a.x = t.x; return half4(a.x + b.y, 0, 0, 1); }"
        )
        let checked = try shell.check("--no-catalog --size 64x64")
        #expect(
            try checked.faults == ["sum unset-variable"] && checked["sum"].line == 5
                && checked["sum"].message.contains("'light'"))
    }

    @Test func mathsThatAppleLeavesUndefined() throws {
        func fill(_ name: String, _ value: String) -> String {
            "half4 \(name)(float2 p) { float x = p.x / 64; return half4(\(value), 0, 0, 1); }"
        }
        try shell.write(
            "app/A.metal", fill("cell", "0.5 + atan2(floor(x * 4), floor(p.y / 16))"),
            fill("pixel", "0.5 + atan2(floor(p.x), floor(p.y))"),
            fill("steep", "tanh(x * 90)"), fill("exact", "precise::tanh(x * 90)"), fill("odd", "0.5 + pow(x - 1, 3.0)"),
            fill("even", "pow(x - 1, 2.0)"))
        #expect(try verdicts() == ["cell", "odd", "steep"].map { $0 + " undefined-maths warning" })
    }

    @Test func noiseThatDegradesAsTimeGrows() throws {
        func noise(_ name: String, _ seed: String) -> String {
            "half4 \(name)(float2 p, float time) { return half4(fract(sin(dot(\(seed), float2(12.9898, 78.233))) * 43758.5), 0, 0, 1); }"
        }
        try shell.write("app/A.metal", noise("grows", "p * 4 * time"), noise("wraps", "p * 4 * fract(time)"))
        #expect(try verdicts() == ["grows noise-degrades warning"])
    }

    @Test func aSmallOffsetIsAWarningOnlyWhereSomethingIsCut() throws {
        try shell.write(
            "app/A.metal", "float2 wave(float2 p) { return p + float2(0, 9 * sin(p.x / 5)); }",
            "float2 zoom(float2 p) { return (p - 50) / 2 + 50; }",
            "half4 blocks(float2 p, SwiftUI::Layer l) { return l.sample(round(p / 20) * 20); }")
        try shell.folder.write(
            "app/V.swift",
            """
            a.distortionEffect(ShaderLibrary.wave(), maxSampleOffset: .zero)
            b.distortionEffect(ShaderLibrary.wave(), maxSampleOffset: .zero).clipped()
            c.distortionEffect(ShaderLibrary.zoom(), maxSampleOffset: .zero).layerEffect(ShaderLibrary.blocks(), maxSampleOffset: .zero)
            """)
        #expect(
            try shell.check("--no-catalog --size 100x100").findings.map { "\($0.line ?? 0) \($0.severity)" } == [
                "1 warning"
            ])
        #expect(try verdicts("--size 100x100 --pedantic").count == 4)
    }

    @Test func theCallGivesTheViewAndTheTimes() throws {
        try shell.write(
            "app/A.metal", "half4 paint(float2 p, half4 c) { return half4(0, 0.5, 1, c.a); }",
            "half4 root(float2 p, half4 c, float t) { return half4(fract(sqrt(t)), 0, 0, 1); }",
            "float2 flip(float2 p, float4 box) { return float2(box.z - p.x, p.y); }")
        let swift = """
            VIEW.colorEffect(ShaderLibrary.paint())
            TimelineView(.animation) { tick in a.colorEffect(ShaderLibrary.root(.float(TIME))) }
            a.frame(width: 44, height: 20).distortionEffect(ShaderLibrary.flip(.boundingRect), maxSampleOffset: CGSize(width: 44, height: 0))
            """
        try shell.folder.write(
            "app/V.swift",
            swift.replacing("VIEW", with: "Color.black").replacing("TIME", with: "tick.date.timeIntervalSince(start)"))
        #expect(try verdicts("--pedantic").isEmpty)
        try shell.folder.write(
            "app/V.swift",
            swift.replacing("VIEW", with: "Text(a)").replacing("TIME", with: "start.timeIntervalSinceNow"))
        #expect(try verdicts("") == ["paint not-premultiplied warning", "root not-finite error"])
    }
}
