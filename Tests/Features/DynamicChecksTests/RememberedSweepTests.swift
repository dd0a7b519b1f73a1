import CommandSupport
import MediaIO
import StitchFXHost
import Support
import TestSupport
import Testing

/// A check keeps its results, and still says just what one with an empty cache would.
struct RememberedSweepTests {
    private let shell: Shell

    init() throws {
        shell = try Shell.bare()
        try shell.folder.write("app/far.h", "#define FAR 1\n")
        try shell.folder.write("app/Helper.metal", "float helper(float x) { return x; }\n")
        try shell.folder.write(
            "app/Shift.metal",
            TestToolchain.metalHead + """
                #include "far.h"
                float helper(float x);
                [[stitchable]] float2 shift(float2 p, float by, texture2d<half> map) {
                    return p + float2(helper(FAR * by) * map.get_width(), 0);
                }
                """)
        try shell.script("cp in.png app/map.png")
        try catalogue(by: 1)
    }

    private func catalogue(by: Int) throws {
        let parameters = "[{name: 'by', default: \(by), min: 0, max: \(by)}, {name: 'map', default: 'map.png'}]"
        try shell.catalogue(["shift": ("distortion", "maxSampleOffset: [4, 0], parameters: \(parameters)")])
    }

    private func reach() throws -> Float? { try shell.check().effects[0].reach?[0] }

    @Test func everyInputIsFollowed() throws {
        #expect(try reach() == 4 && shell.check().faults == [])
        try shell.folder.write("app/far.h", "#define FAR 2\n")
        #expect(try reach() == 8)
        try shell.folder.write("app/Helper.metal", "float helper(float x) { return x / 2; }\n")
        #expect(try reach() == 4)
        try catalogue(by: 3)
        #expect(try reach() == 12)
        try Picture(width: 5, height: 2).writePNG(to: shell.folder["app/map.png"])
        #expect(try reach() == 15)

        let line = try shell.check()["shift"].line
        try shell.script("sed -i '1i // A remark.' app/catalog.json")
        #expect(try shell.check()["shift"].line == line.map { $0 + 1 })
    }

    @Test func aSecondRunDrawsNothingAndSaysTheSame() throws {
        var shell = shell
        shell.environment["STITCHFX_CACHE"] = shell.folder["cache"]
        try catalogue(by: 3)
        let first = try shell.run("check app --size 64x64")
        try shell.script("rm cache/*/*/libraries/*")
        let second = try shell.run("check app --size 64x64")
        #expect(first.status == 1 && (first.output, first.errors) == (second.output, second.errors))
        #expect(try shell.script("find cache -path '*/libraries/*'") == "")
    }
}
