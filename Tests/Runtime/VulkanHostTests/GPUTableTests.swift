import CodeGen
import CompilerDriver
import MetalFrontEnd
import ShaderIR
import Support
import TestSupport
import Testing

struct GPUTableTests {
    @Test func aTableThatIsReadInManyPlacesIsWrittenOnce() throws {
        let folder = try ScratchFolder()
        let toolchain = try TestToolchain.toolchain()
        let reader = MetalReader(
            clang: toolchain.clangPath, headers: Toolchain.metalHeaders, workFolder: folder["headers"])
        let source = try reader.read(FilePath(fixtureFile))
        let declaration = try #require(source.declarations.effects.first { $0.name == "shuffle" })
        let signature = try toolchain.open(FilePath(fixtureFile)).bind(declaration).signature
        let glsl = try GPUKernel.of(source.lower(signature, arithmetic: Arithmetic())).source
        #expect(glsl.ranges(of: /\] \w+ = \w+\[\d*\]\(/).count == 1 && !glsl.contains("const "))
    }
}
