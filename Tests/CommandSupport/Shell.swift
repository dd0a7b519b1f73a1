import MediaIO
import StitchFXHost
import Support
import TestSupport
import Testing

/// Runs the real binary in a folder of its own, which starts with a few shaders and a picture.
package struct Shell {
    package struct Outcome {
        package let status: Int32
        package let output, errors: String

        package func json<Value: Decodable>() throws -> Value {
            try JSONDecoder().decode(Value.self, from: Data(output.utf8))
        }
    }

    package static let binary = Checkout.products + "/stitchfx"

    package let folder: ScratchFolder
    package var environment = ["STITCHFX_CACHE": TestToolchain.cacheFolder]

    private static let quietFolder = Locked(URL(filePath: "/var/tmp"))

    /// Gives `body` a shell that other tests do not disturb. A watcher hears of names that come and go in every folder
    /// above its own, and the usual temporary folder is never still.
    package static func withQuietFolder(_ body: (Shell) throws -> Void) throws {
        try quietFolder.withLock { try body(Shell(folder: ScratchFolder(in: $0))) }
    }

    package init() throws { try self.init(folder: ScratchFolder()) }

    private init(folder: ScratchFolder) throws {
        self.folder = folder
        try write("Flat.metal", "half4 flat(float2 p, float red = 0.2) { return half4(red, 0, 0, 1); }")
        try write(
            "Two.metal", "half4 invert(float2 p, half4 c) { return half4(c.a - c.rgb, c.a); }",
            "half4 scale(float2 p, half4 c, float red = 0.5) { return half4(c.r * red, c.g, c.b, c.a); }")
        try Picture(width: 4, height: 2, filledWith: .init(red: 200, green: 100, blue: 50)).writePNG(
            to: folder["in.png"])
    }

    /// With the picture alone.
    package static func bare() throws -> Shell {
        let shell = try Shell()
        try shell.script("rm Flat.metal Two.metal")
        return shell
    }

    /// The first function is on line 4.
    package func write(_ name: String, _ functions: String...) throws {
        try folder.write(name, TestToolchain.metalHead + functions.map { "[[stitchable]] \($0)\n" }.joined())
    }

    /// `line` is split at spaces. Each of `more` is one argument.
    package func run(_ line: String, _ more: String...) throws -> Outcome { try run(line, more) }

    private func run(_ line: String, _ more: [String]) throws -> Outcome {
        try run(command: [Self.binary] + line.split(separator: " ").map(String.init) + more)
    }

    /// Runs any program in the folder, with the environment.
    package func run(command: [String]) throws -> Outcome {
        let result = try Subprocess.run("env", envArguments + command)
        return Outcome(
            status: result.status, output: String(decoding: result.output, as: UTF8.self), errors: result.errors)
    }

    /// As `run(command:)`, but leaves it running, and able to hear the signals that the tests' runner ignores.
    package func spawn(_ command: [String], streams: [Int32: FileDescriptor]) throws -> Process {
        try Process(["env", "--default-signal"] + envArguments + command, streams: streams)
    }

    /// Runs a script that must succeed, with the command as `$0`.
    @discardableResult
    package func script(_ text: String) throws -> String {
        let outcome = try run(command: ["bash", "-ec", text, Self.binary])
        try #require(outcome.status == 0, "\(outcome.errors)")
        return outcome.output
    }

    /// The folder and the environment, as `env` takes them.
    private var envArguments: [String] { ["-C", folder.path] + environment.map { "\($0)=\($1)" } }

    /// Renders, and requires that nothing is said.
    package func render(_ line: String, _ more: String...) throws -> Picture {
        let outcome = try run("render -o out.png " + line, more)
        try #require(outcome.status == 0 && outcome.errors.isEmpty, "\(outcome.errors)")
        return try Picture(contentsOfFile: folder["out.png"])
    }

    /// The top left pixel over `in.png`.
    package func pixel(_ line: String) throws -> [UInt8] { try render("--input in.png " + line)[0, 0].bytes }

    package func expectRefusal(
        _ line: String, status: Int32, saying words: String, at place: SourceLocation = #_sourceLocation
    )
        throws
    {
        let outcome = try run(line)
        #expect(outcome.status == status && outcome.output.isEmpty, sourceLocation: place)
        #expect(outcome.errors.contains(words), sourceLocation: place)
        #expect(outcome.errors.ranges(of: "error:").count == 1, "\(outcome.errors)", sourceLocation: place)
    }
}
