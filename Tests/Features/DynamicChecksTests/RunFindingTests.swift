import CommandSupport
import StitchFXHost
import Support
import TestSupport
import Testing

/// Each test plants a fault beside a near miss.
@Suite struct RunFindingTests {
    let shell: Shell

    init() throws { shell = try Shell() }

    @Test func aSampleBeyondThePromise() throws {
        let body = "(float2 p, float time, float amount) { return p + float2(amount * sin(time), 0); }"
        try shell.write("app/A.metal", "float2 broken" + body, "float2 kept" + body)
        let parameters = "parameters: [{name: 'amount', default: 2, min: 0, max: 12}]"
        try shell.catalogue([
            "broken": ("distortion", "maxSampleOffset: [11.9, 3], " + parameters),
            "kept": ("distortion", "maxSampleOffset: [11.995, 0], " + parameters),
        ])
        let checked = try shell.check()
        #expect(checked.faults == ["broken sample-offset"])
        let finding = try checked["broken"]
        #expect(finding.message.hasSuffix("declare \"maxSampleOffset\": [12, 3]"))
        #expect(finding.file == "app/catalog.json" && finding.line == 2)
        #expect(try #require(checked.effects[1].reach)[0] > 11.98)
        #expect(try shell.reproduce(finding).width == 64 + 2 * 12)
    }

    @Test func theViewIsTheFlagsOrTheEntrysOr400Square() throws {
        let body = "(float2 p, float2 size) { return p + size / 10; }"
        try shell.write("app/A.metal", "float2 usual" + body, "float2 small" + body)
        try shell.catalogue([
            "usual": ("distortion", "maxSampleOffset: 10"),
            "small": ("distortion", "maxSampleOffset: 10, size: [100, 50]"),
        ])
        let checked = try shell.check("")
        #expect(checked.faults == ["usual sample-offset"])
        #expect(checked.effects.map { $0.reach?.map { $0.rounded() } } == [[40, 40], [10, 5]])
        #expect(try shell.check("--size 120x20").faults == ["small sample-offset", "usual sample-offset"])
    }

    @Test func aNaNIsToldWhereItWasBornAndItsCommandShowsIt() throws {
        try shell.write(
            "app/it's a $HOME/A.metal",
            "half4 ray(float2 p, float2 touch) {\nfloat2 d = normalize(p - touch);\nreturn half4(0.6 + 0.1 * d.x, 0, 0, 1); }",
            "half4 guarded(float2 p, float2 touch) { float2 d = normalize(p - touch);"
                + " return half4(all(p == touch) ? 0.0 : d.x, 0, 0, 1); }",
            "half4 root(float2 p, float time) { return half4(sqrt(time - 2), 0, 0, 1); }",
            "half4 straight(float2 p, half4 c) { return half4(c.gbr / c.a * c.a, c.a); }",
            "float2 lost(float2 p, float2 size) { return p + normalize(p - size / 2); }")
        #expect(try shell.check("--no-catalog --size 64x64").faults == ["root not-finite"])
        let checked = try shell.check("--no-catalog --size 64x64 --pedantic")
        #expect(checked.faults == ["lost not-finite", "ray not-finite", "root not-finite", "straight not-finite"])
        #expect(try checked["ray"].line == 5 && checked["lost"].message.contains("a sample position"))
        let picture = try shell.reproduce(checked["ray"])
        #expect(picture[32, 32].red == 0 && picture[31, 32].red > 100)
    }

    @Test func aNaNInASharedFunctionIsOneFinding() throws {
        try shell.folder.write("app/Root.h", "inline float root(float x) { return metal::sqrt(x); }")
        for name in ["one", "two"] {
            try shell.folder.write(
                "app/\(name).metal",
                "#include <metal_stdlib>\n#include \"Root.h\"\n[[stitchable]] half4 \(name)(float2 p) { return root(p.x - 9); }"
            )
        }
        #expect(try shell.check("--no-catalog --size 64x64").findings.map(\.file) == ["app/Root.h"])
    }

    @Test func anIndexOutOfBounds() throws {
        func body(_ last: Int) -> String {
            "(float2 p, float at) {\nfloat a[3] = {0.1, 0.5, 0.9}; return half4(a[min(int(at), \(last))], 0, 0, 1); }"
        }
        try shell.write("app/A.metal", "half4 over" + body(3), "half4 within" + body(2))
        let parameters = "parameters: [{name: 'at', default: 0, min: 0, max: 3}]"
        try shell.catalogue(["over": ("fill", parameters), "within": ("fill", parameters)])
        let checked = try shell.check()
        #expect(checked.faults == ["over out-of-bounds"])
        let finding = try checked["over"]
        #expect(finding.line == 5 && finding.message.contains("index 3 of an array of 3"))
        #expect(finding.reproduction?.contains("--set at=3") == true)
    }

    @Test func colourAboveAlpha() throws {
        try shell.write(
            "app/A.metal", "half4 glows(float2 p, half4 c) { return half4(1 - c.rgb, c.a); }",
            "half4 sound(float2 p, half4 c) { return half4(c.a - c.rgb, c.a); }",
            "half4 bright(float2 p, half4 c) { return half4(c.rgb * 3, 1); }")
        let checked = try shell.check("--no-catalog --size 64x64")
        #expect(checked.faults == ["glows not-premultiplied"])
        // The input is clear at this corner, where the effect gives white with no alpha.
        #expect(try shell.reproduce(checked["glows"])[0, 0].bytes == [255, 255, 255, 255])
    }

    @Test func timeInAHalf() throws {
        try shell.write(
            "app/A.metal", "half4 coarse(float2 p, float time) { return half4(abs(sin(half(time))), 0, 0, 1); }",
            "half4 fine(float2 p, float time) { return half4(abs(half(sin(time))), 0, 0, 1); }",
            "float2 nudged(float2 p, float2 size) { return float2(half2(p / size * 0.9)) * size; }")
        let checked = try shell.check("--no-catalog --size 64x64")
        #expect(checked.faults == ["coarse half-precision"])
        // A half holds 3600.9 as 3600.
        #expect(try shell.reproduce(checked["coarse"])[0, 0].red == UInt8((255 * abs(sin(3600.0))).rounded()))
    }

    @Test func aSineHashThatChangesTheLook() throws {
        func body(_ cell: Int) -> String {
            "(float2 p) { return half4(fract(sin(dot(floor(p / \(cell)), float2(12.9898, 78.233))) * 43758.5453), 0, 0, 1); }"
        }
        try shell.write(
            "app/A.metal", "half4 cells" + body(16), "half4 grain" + body(1),
            "half4 fromZero(float2 p, float time) { return half4(fract(sin(dot(p, float2(12.9898, 78.233)) * min(time, 9.0)) * 43758.5453), 0, 0, 1); }",
            "half4 waves(float2 p) { return half4(0.5 + 0.5 * sin(p.x), 0, 0, 1); }")
        #expect(try shell.check("--no-catalog --size 64x64").faults.isEmpty)
        #expect(try shell.check("--no-catalog --size 64x64 --pedantic").faults == ["cells unportable"])
    }

    @Test func anEffectOrAParamThatShowsNothing() throws {
        try shell.write(
            "app/A.metal", "half4 faint(float2 p, half4 c, float a) { return c * half(1 - a / 10000); }",
            "half4 deaf(float2 p, half4 c, float a) { return c / 2; }",
            "half4 shy(float2 p, half4 c, float a) { return c.r < 0.1 && c.a == 1 ? c * half(1 - a) : c; }",
            "half4 round_(float2 p, half4 c, float a) { return c * half(1 - abs(sin(2 * M_PI_F * a))); }")
        let entry = ("color", "parameters: [{name: 'a', default: 0, min: 0, max: 1}]")
        try shell.catalogue(["faint": entry, "deaf": entry, "shy": entry, "round_": entry])
        let checked = try shell.check()
        #expect(checked.faults == ["deaf no-visible-effect", "faint no-visible-effect"])
        #expect(try checked["deaf"].message.hasPrefix("the param 'a'"))
        let input = try shell.render("Two.metal:scale --set red=1 --input pattern:light --size 64x64")
        #expect(try shell.reproduce(checked["faint"]) == input)
    }

    @Test func anEndlessLoopAndWhatCannotRun() throws {
        try shell.write(
            "app/A.metal", "half4 stuck(float2 p) { while (p.x > 0) {} return 1; }",
            "half4 long_(float2 p) { while (p.x < 900) { p.x += 1; } return p.x; }")
        try shell.write("app/B.metal", "half4 deep(float2 p) { return p.x > 1 ? deep(p / 2) : half4(1); }")
        let checked = try shell.check("--no-catalog --size 16x16")
        #expect(
            checked.findings.map { "\($0.file):\($0.line ?? 0) \($0.code)" } == [
                "app/A.metal:4 warm-failed", "app/B.metal:4 compile",
            ])
    }

    @Test func aGuessIsNeverBlamed() throws {
        try shell.write(
            "app/A.metal", "half4 disc(float2 p, float radius) { return half4(sqrt(radius - length(p)), 0, 0, 1); }",
            "half4 sixth(float2 p, device const half4 *colors, int count) { return colors[5]; }",
            "half4 table(float2 p, device const void *bytes, int count) { return ((device const float *)bytes)[3]; }",
            "half4 idle(float2 p, half4 c, float mode) { return mode > 5 ? c / 2 : c; }",
            "float2 far(float2 p, float amount) { return p + 100 * amount; }",
            "half4 past(float2 p, device const half4 *colors, int count) { return colors[count]; }",
            "half4 ray(float2 p, float2 touch, float gain) { return half4(gain * normalize(p - touch).x, 0, 0, 1); }")
        #expect(
            try shell.check("--no-catalog --size 64x64 --pedantic").faults == ["past out-of-bounds", "ray not-finite"])
    }
}
