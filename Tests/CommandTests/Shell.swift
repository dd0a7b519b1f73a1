import ImageFiles
import StitchFXHost
import Support
import TestSupport
import Testing

/// Runs the real binary in a folder of its own, which starts with a few shaders and a picture.
struct Shell {
    struct Outcome {
        let status: Int32
        let output, errors: String

        func json<Value: Decodable>() throws -> Value { try JSONDecoder().decode(Value.self, from: Data(output.utf8)) }
    }

    /// SwiftPM puts it beside the tests.
    static let binary = URL(filePath: "/proc/self/exe").resolvingSymlinksInPath().deletingLastPathComponent()
        .appending(path: "stitchfx").path

    let folder: ScratchFolder
    var environment = ["STITCHFX_CACHE": TestToolchain.cacheFolder]

    init() throws {
        folder = try ScratchFolder()
        try write("Flat.metal", "half4 flat(float2 p, float red = 0.2) { return half4(red, 0, 0, 1); }")
        try write(
            "Two.metal", "half4 invert(float2 p, half4 c) { return half4(c.a - c.rgb, c.a); }",
            "half4 scale(float2 p, half4 c, float red = 0.5) { return half4(c.r * red, c.g, c.b, c.a); }")
        try Picture(width: 4, height: 2, filledWith: .init(red: 200, green: 100, blue: 50)).writePNG(
            to: folder["in.png"])
    }

    /// The first function is on line 4.
    func write(_ name: String, _ functions: String...) throws {
        let head = "#include <metal_stdlib>\n#include <SwiftUI/SwiftUI_Metal.h>\nusing namespace metal;\n"
        try folder.write(name, head + functions.map { "[[stitchable]] \($0)\n" }.joined())
    }

    /// `line` is split at spaces. Each of `more` is one argument.
    func run(_ line: String, _ more: String...) throws -> Outcome { try run(line, more) }

    private func run(_ line: String, _ more: [String]) throws -> Outcome {
        let arguments = [Self.binary] + line.split(separator: " ").map(String.init) + more
        let result = try Subprocess.run("env", ["-C", folder.path] + environment.map { "\($0)=\($1)" } + arguments)
        return Outcome(
            status: result.status, output: String(decoding: result.output, as: UTF8.self), errors: result.errors)
    }

    /// Renders, and requires that nothing is said.
    func render(_ line: String, _ more: String...) throws -> Picture {
        let outcome = try run("render -o out.png " + line, more)
        try #require(outcome.status == 0 && outcome.errors.isEmpty, "\(outcome.errors)")
        return try Picture(contentsOfFile: folder["out.png"])
    }

    /// The top left pixel over `in.png`.
    func pixel(_ line: String) throws -> [UInt8] { try render("--input in.png " + line)[0, 0].bytes }

    func expectRefusal(_ line: String, status: Int32, saying words: String, at place: SourceLocation = #_sourceLocation)
        throws
    {
        let outcome = try run(line)
        #expect(outcome.status == status && outcome.output.isEmpty, sourceLocation: place)
        #expect(outcome.errors.contains(words), sourceLocation: place)
        #expect(outcome.errors.ranges(of: "error:").count == 1, "\(outcome.errors)", sourceLocation: place)
    }
}

extension Picture.Pixel {
    var bytes: [UInt8] { [red, green, blue, alpha] }
}
