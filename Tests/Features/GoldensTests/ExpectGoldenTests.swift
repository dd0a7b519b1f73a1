import MediaIO
import StitchFXTesting
import Support
import TestSupport
import Testing

struct ExpectGoldenTests {
    let folder: ScratchFolder

    init() throws { folder = try ScratchFolder() }

    private func grey(_ level: UInt8) throws -> Picture {
        try Picture(width: 4, height: 4, filledWith: .init(red: level, green: level, blue: level))
    }

    /// The assertion must stand on the line of this call.
    private func expectIssue(_ words: String, at place: SourceLocation = #_sourceLocation, _ body: () throws -> Void)
        throws
    {
        try withKnownIssue(sourceLocation: place) {
            try body()
        } matching: { issue in
            issue.sourceLocation?.line == place.line && issue.comments.contains { $0.rawValue.contains(words) }
        }
    }

    @Test func failsUntilRecordedAndWhenChanged() throws {
        let (old, new, path) = (try grey(100), try grey(103), folder.path)
        try expectIssue("STITCHFX_RECORD=1") { expectGolden(old, named: "grey", in: path) }
        try expectIssue("recorded. Nothing was compared") { expectGolden(old, named: "grey", in: path, record: true) }
        try expectIssue("unchanged. Nothing was compared") { expectGolden(old, named: "grey", in: path, record: true) }
        expectGolden(try grey(102), named: "grey", in: path)
        expectGolden(new, named: "grey", in: path, tolerance: 3)
        try expectIssue("16 of 16 pixels differ") { expectGolden(new, named: "grey", in: path) }
        try expectIssue("missing") { expectGolden(new, named: "other", in: path) }

        #expect(try Picture(imageFile: folder["ExpectGoldenTests/grey.png"]) == old)
        #expect(try Picture(imageFile: folder["stitchfx-failures/ExpectGoldenTests/grey.actual.png"]) == new)
        let page = try folder.read("stitchfx-failures/report.html")
        #expect(page.contains("<h2>ExpectGoldenTests/grey") && page.contains("<h2>ExpectGoldenTests/other"))
    }

    @Test func refusesWhatItCannotUse() throws {
        let (picture, path) = (try grey(0), folder.path)
        try expectIssue("cannot name") { expectGolden(picture, named: "../up", in: path, record: true) }
        try expectIssue("from 0 to 254") { expectGolden(picture, named: "any", in: path, tolerance: 255) }
    }

    @Test func clearsAnEarlierRunsFailures() throws {
        try folder.write("stitchfx-failures/report.html", "old")
        try folder.write("ExpectGoldenTests/grey.png", Data(grey(7).pngBytes()))
        expectGolden(try grey(7), named: "grey", in: folder.path)
        #expect(!folder.has("stitchfx-failures/report.html"))
    }

    @Test func drawsFromMetalWhatTheCommandRecorded() throws {
        let ripple = try Effect(metalFile: "../../../Effects/Gallery/ripple.metal")
        let input = try Picture(imageFile: "../../Goldens/landscape.png")
        var frame = Frame(size: [960, 600], scale: 0.2)
        frame.touchAge = 0.35
        try folder.write(
            "ExpectGoldenTests/ripple.png", Data(Picture(imageFile: "../../Goldens/ripple/default.png").pngBytes()))
        expectGolden(try Renderer().draw([ripple], over: input, in: frame), named: "ripple", in: folder.path)
    }

    @Test func refusesAFolderAsAMetalFile() {
        let fault = #expect(throws: Diagnostic.self) { try Effect(metalFile: folder.path) }
        #expect(fault?.message.contains("it is a folder, not a file") == true)
    }

    @Test func asksWhichEffectIsMeant() throws {
        let functions = ["red", "blue"].map { "[[stitchable]] half4 \($0)(float2 p) { return 1; }\n" }.joined()
        let path = try folder.write("Two.metal", "#include <metal_stdlib>\nusing namespace metal;\n" + functions)
        #expect(try Effect(metalFile: path, named: "blue").description.name == "blue")
        for (name, words) in [(nil, "one of red, blue"), ("bleu", "did you mean 'blue'")] {
            let fault = #expect(throws: Diagnostic.self) { try Effect(metalFile: path, named: name) }
            #expect(fault?.message.contains(words) == true)
        }
    }
}
