import CommandSupport
import MediaIO
import StitchFXHost
import TestSupport
import Testing

struct RepairTests {
    private static let ramp =
        "half4 ramp(float2 p, half4 c, float4 box, float top) { return half4(half3(top * p.x / box.z), 1); }"

    let shell: Shell

    init() throws { shell = try Shell() }

    private var catalog: String { get throws { try shell.folder.read("app/catalog.json").filter { !$0.isWhitespace } } }

    private func writeCall(top: String) throws {
        try shell.folder.write(
            "app/V.swift",
            "Color.red.frame(width: 100, height: 10).colorEffect(ShaderLibrary.ramp(.boundingRect, .float(\(top))))")
    }

    @Test func aCallBindsAndGivesValuesToEveryCommand() throws {
        try shell.write("app/A.metal", Self.ramp)
        try writeCall(top: "0.4")
        let picture = try shell.render("app/A.metal")
        #expect(picture.width == 100 && picture[50, 0].red == 52)
        #expect(try shell.render("app/A.metal --set box=0,0,50,1")[25, 0].red == 52)
        _ = try shell.run("test app --record")
        #expect(
            try shell.folder.read("app/Goldens/ramp/cases.json").filter { !$0.isWhitespace }.contains(
                "\"set\":{\"top\":0.4},\"input\":\"../input.png\",\"size\":[100,10]"))

        let watcher = try Watcher(shell, "app --size 1x1")
        try watcher.wait(for: "ramp", toBe: 51)
        try writeCall(top: "0.8")
        try watcher.wait(for: "ramp", toBe: 102)
        #expect(try shell.run("test app").status == 0)

        #expect(try shell.check("--fix").faults.isEmpty)
        #expect(
            try catalog.contains(
                "\"size\":[100,10],\"bind\":{\"box\":\"bounds\"},\"parameters\":[{\"name\":\"top\",\"default\":0.8}]"))
    }

    @Test func goldensThatSetAnArgumentKeepItAParam() throws {
        try shell.write("app/A.metal", Self.ramp)
        _ = try shell.run("test app --record")
        try writeCall(top: "0.4")
        #expect(try shell.run("test app").status == 0)
    }

    @Test func aGuessStaysAGuessAndACommentGivesItsRange() throws {
        try shell.write(
            "app/A.metal",
            "half4 tone(float2 p, half4 c, float mode, half4 tint) { return int(mode) == 7 ? tint * c.a : c / 2; }",
            "half4 steps(float2 p, half4 c,\nfloat count // 0...8\n) { return floor(c * count) / count; }",
            "float2 far(float2 p, float time) { return p + float2(time * 50, 0); }")
        try shell.folder.write("app/V.swift", "a.colorEffect(ShaderLibrary.steps(.float(3)))")
        #expect(try shell.check("--fix --size 64x64").faults.isEmpty)
        #expect(
            try catalog.contains("{\"name\":\"count\",\"default\":3,\"min\":0,\"max\":8,\"guess\":true}")
                && catalog.contains("{\"name\":\"mode\",\"default\":1,\"guess\":true}"))
        let offset = try #require(catalog.firstMatch(of: /"maxSampleOffset":\[(\d+),0\]/).flatMap { Int($0.1) })
        #expect((100...400).contains(offset))
    }

    @Test func anEntryThatWouldBringAFindingIsAGuess() throws {
        try shell.write(
            "app/A.metal", "half4 a(float2 p, float time) { return half4(half(sin(time) / time), 0, 0, 1); }")
        #expect(
            try shell.check("--no-catalog --size 32x32").faults == [] && shell.check("--fix --size 32x32").faults == [])
        try shell.script("sed -i '/guess/d' app/catalog.json")
        #expect(try shell.check("--size 32x32").faults == ["a not-finite"])
    }

    @Test func soIsOneThatWouldBringAFindingToACall() throws {
        try shell.write(
            "app/A.metal", "half4 a(float2 p, float2 touch) { return half4(1, 1, 1, touch.x > 2 ? 0.2 : 1); }")
        try shell.folder.write("app/V.swift", "v.fill(ShaderLibrary.a(.float2(location)))")
        #expect(
            try shell.check("--no-catalog --size 32x32").faults == [] && shell.check("--fix --size 32x32").faults == [])
        try shell.script("sed -i '/guess/d' app/catalog.json")
        #expect(try shell.check("--size 32x32").faults == ["a not-premultiplied"])
    }

    @Test func aRenamedParamStopsNoPictureAndIsMended() throws {
        try shell.write(
            "app/A.metal", "half4 a(float2 p, float level, float seconds) { return half4(level, seconds / 5, 0, 1); }")
        try shell.catalogue([
            "a": ("fill", "bind: {second:  'time'}, parameters: [{name: 'amount', default: 0.2 /* kept */}]")
        ])
        let drawn = try shell.run("render app/A.metal --size 1x1 -o a.png")
        #expect(drawn.status == 0 && drawn.errors.contains("did you mean 'level'?"))
        #expect(try Picture(contentsOfFile: shell.folder["a.png"])[0, 0].bytes == [51, 51, 0, 255])
        #expect(try shell.check().faults == ["a catalog-mismatch"] && shell.check("--fix --size 8x8").faults.isEmpty)
        #expect(try catalog.contains("bind:{seconds:'time'},parameters:[{name:'level',default:0.2/*kept*/}]"))
    }
}
