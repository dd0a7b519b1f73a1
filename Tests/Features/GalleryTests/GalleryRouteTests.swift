import CommandSupport
import StitchFXHost
import Support
import TestSupport
import Testing

@Suite(.serialized) struct GalleryRouteTests {
    private struct Findings: Decodable {
        struct Finding: Decodable { let code, file: String }
        let findings: [Finding]
    }

    @Test func savedDefaultsMakeAnEntryAndThenChangeOnlyTheirValue() throws {
        let server = try Served(Shell())
        let page = try server.visit(awaiting: "flat")
        func save(red: String) throws -> String {
            let revision = try page.frame(Wish(effect: "flat")).revision
            #expect(
                try server.post("/defaults", Wish(effect: "flat", settings: ["red": red])).json() == [
                    "file": "catalog.json"
                ])
            try page.wait(for: "flat", toBe: "current", after: revision)
            return try server.shell.folder.read("catalog.json")
        }
        let first = try save(red: "0.4")
        #expect(try page.frame(Wish(effect: "flat")).firstPixel == [102, 0, 0, 255])
        #expect(try save(red: "0.8") == first.replacing("0.4", with: "0.8"))
        #expect(try page.frame(Wish(effect: "flat")).firstPixel == [204, 0, 0, 255])
    }

    @Test func anEffectInCTakesItsSavedDefaults() throws {
        let shell = try Shell()
        try shell.folder.write("plain.effect.c", cFill())
        let server = try Served(shell)
        let page = try server.visit(awaiting: "plain")
        let first = try page.frame(Wish(effect: "plain"))
        #expect(first.firstPixel == [51, 0, 0, 255])
        #expect(try server.post("/defaults", Wish(effect: "plain", settings: ["red": "0.8"])).status == 200)
        #expect(try page.wait(for: "plain", toBe: "current", after: first.revision).reads?.contains("time") == true)
        #expect(try page.frame(Wish(effect: "plain")).firstPixel == [204, 0, 0, 255])
    }

    @Test func aDataParamHasTheCommandLinesFileAndTheOthersAreThePages() throws {
        let shell = try Shell()
        try shell.folder.write("bytes", "four")
        try shell.write(
            "Tally.metal",
            "half4 tally(float2 p, device const void *data, int n, float g = 0) { return half4(n / 5.0, g, 0, 1); }")
        let server = try Served(shell, ". --set tally.data=bytes --set g=1")
        #expect(try server.visit(awaiting: "tally").frame(Wish(effect: "tally")).firstPixel == [204, 0, 0, 255])
    }

    @Test func swiftHasTheValuesInRangeTheModifierAndTheOffset() throws {
        let shell = try Shell()
        try shell.write("Sway.metal", "float2 sway(float2 p, float time, float by, half4 tint) { return p + by; }")
        try shell.folder.write(
            "catalog.json",
            """
            { effects: [{ name: "sway", title: "Sway", kind: "distortion", maxSampleOffset: [8, 2], parameters: [
                { name: "by", default: 1, min: 0, max: 2 }, { name: "tint", default: "#000000" }] }] }
            """)
        let server = try Served(shell)
        _ = try server.visit(awaiting: "sway")
        let call = """
            .distortionEffect(
                ShaderLibrary.sway(
                    .float(time),
                    .float(2),  // by
                    .color(SwiftUI.Color(.sRGB, red: 1, green: 0, blue: 0, opacity: 0.2))  // tint
                ),
                maxSampleOffset: CGSize(width: 8, height: 2)
            )
            """
        let wish = Wish(effect: "sway", settings: ["by": "5", "tint": "#ff000033"])
        #expect(try server.post("/swift", wish).json() == ["text": call])
    }

    @Test func aTraceHasThePagesValues() throws {
        struct Trace: Decodable { let color: [Float] }
        let server = try Served(Shell())
        _ = try server.visit(awaiting: "flat")
        let trace: Trace = try server.post("/trace", Wish(effect: "flat", settings: ["red": "0.75"])).json()
        #expect(trace.color == [0.75, 0, 0, 1])
        #expect(try server.post("/trace", Wish(effect: "flat", size: [1, 1])).text.contains("outside the view"))
    }

    @Test func findingsAreOneEffectsAndFollowASave() throws {
        let shell = try Shell()
        try shell.write(
            "Pair.metal", "half4 bad(float2 p) { return sqrt(-p.x); }", "half4 good(float2 p) { return 1; }")
        let server = try Served(shell)
        let page = try server.visit(awaiting: "bad", "good")
        func isFaulted(_ name: String) throws -> Bool {
            let reply: Findings = try server.post("/findings", Wish(effect: name)).json()
            return reply.findings.contains { $0.code == "not-finite" && $0.file == "Pair.metal" }
        }
        #expect(try isFaulted("bad") && !isFaulted("good"))
        let revision = try page.wait(for: "bad", toBe: "current").revision
        try shell.write("Pair.metal", "half4 bad(float2 p) { return 1; }")
        try page.wait(for: "bad", toBe: "current", after: revision)
        #expect(try !isFaulted("bad"))
    }

    @Test func anUploadIsASubjectAndAnImageParam() throws {
        let shell = try Shell()
        try shell.write(
            "Show.metal", "half4 show(float2 p, texture2d<half> image) { return image.sample(sampler(), p); }")
        let server = try Served(shell)
        let page = try server.visit(awaiting: "invert", "show")
        struct Upload: Decodable { let id: String }
        let id = try (server.ask("POST /subject", body: readFile(at: shell.folder["in.png"])).json() as Upload).id
        #expect(try page.frame(Wish(effect: "invert", subject: id)).firstPixel == [55, 155, 205, 255])
        #expect(try page.frame(Wish(effect: "show", settings: ["image": id])).firstPixel == [200, 100, 50, 255])
    }
}
