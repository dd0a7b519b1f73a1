import CompilerDriver
import ShaderIR
import Support
import TestSupport
import Testing

/// Shaders as a hurried port from Shadertoy would be. The first line of each has Xcode's verdict, which is model-labelled
/// from the specification and Apple's headers, and a comment marks the line of the error.
@Suite struct PortTests {
    private static let folder = FilePath(Checkout["Tests/Compiler/MetalFrontEndTests/Fixtures/Ports"])

    @Test(arguments: folder.children.map(\.name)) func theVerdictIsXcodes(name: String) throws {
        let path = Self.folder.appending(name)
        let lines = try readText(at: path.string).split(separator: "\n", omittingEmptySubsequences: false)
        guard lines[0].hasPrefix("// Rejected") else {
            let file = try TestToolchain.toolchain().open(path)
            #expect(file.effects.map { $0.name + ".metal" } == [name])
            _ = try file.shader(of: file.bind(#require(file.effects.first)), arithmetic: Arithmetic())
            return
        }
        let marked = try #require(lines.firstIndex { $0.hasSuffix("// error") }) + 1
        let errors = try #require(#expect(throws: Diagnostics.self) { try TestToolchain.toolchain().open(path) }).all
        #expect(Set(errors.map(\.place?.line)) == [marked])
        #expect(errors[0].message.contains("; "), "it has no cure")
    }
}
