import CommandSupport
import MediaIO
import Rendering
import StitchFXHost
import Support
import TestSupport
import Testing

struct WorkerTests {
    private let shell: Shell
    private let workers = WorkerPool(program: [Shell.binary], timeLimit: .seconds(2))

    init() throws { shell = try Shell() }

    private func request(_ name: String, _ values: [String: Float] = [:]) -> RenderRequest {
        RenderRequest(
            [
                .init(
                    subject: .effect(library: shell.folder[name + ".so"], name: name),
                    values: values.mapValues { .numbers([$0]) })
            ], input: .file(shell.folder["in.png"]),
            frame: Frame(size: [4, 2]))
    }

    @Test func drawsWithTheSettingsAndTheInputAsTheyAreNow() throws {
        try #require(try shell.run("build Two.metal -o .").status == 0)
        #expect(try workers.draw(request("scale")).picture[3, 1].bytes == [100, 100, 50, 255])
        #expect(try workers.draw(request("scale", ["red": 0.25])).picture[3, 1].bytes == [50, 100, 50, 255])
        try Picture(width: 1, height: 1, filledWith: .init(red: 80, green: 0, blue: 0)).writePNG(
            to: shell.folder["in.png"])
        #expect(try workers.draw(request("scale", ["red": 0.25])).picture[3, 1].bytes == [20, 0, 0, 255])
        #expect(
            try workers.describe(library: shell.folder["scale.so"])
                == Plugin(path: shell.folder["scale.so"]).effects.map(\.description))
        let fault = #expect(throws: Diagnostic.self) { try workers.draw(request("scale", ["rde": 1])) }
        #expect(fault?.message.contains("did you mean 'red'") == true)
    }

    @Test(arguments: [
        ("*(volatile int *)0 = 0;", "it crashed (Segmentation fault)"), ("for (;;) {}", "may be endless"),
    ])
    func outlivesAPluginThatFails(code: String, cause: String) throws {
        try #require(try shell.run("build Flat.metal -o .").status == 0)
        let source = try shell.folder.write("bad.c", "void *stitchfx_entry(void) { \(code) return 0; }")
        try TestToolchain.library(ofC: source, at: shell.folder["bad.so"])
        let fault = #expect(throws: Diagnostic.self) { try workers.draw(request("bad")) }
        #expect(fault?.message.contains(cause) == true)
        #expect(try workers.draw(request("flat")).picture[0, 0].bytes == [51, 0, 0, 255])
    }
}
