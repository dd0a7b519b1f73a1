import CodeGen
import Support
import TestSupport
import Testing

struct WebProgramTests {
    private func program(returning expression: String) throws -> WebProgram {
        let folder = try ScratchFolder()
        let source = "[[stitchable]] half4 secretName(float2 p, float secretAmount) { \(expression) }"
        let path = try folder.write("Secret.metal", TestToolchain.metalHead + source)
        return try Subject("secretName", in: TestToolchain.toolchain().open(FilePath(path))).webProgram()
    }

    @Test func onlyWideIntegersCannotBeExpressed() throws {
        #expect(
            try program(returning: "return half(ulong(p.x) * 0x100000001ul >> 33);")
                == .inexpressible(because: "uses 64-bit integers, which WebGL2 lacks"))
        for file in try Fixture.metalFiles(in: "Pictures") {
            let source = try Fixture(file).open()
            for effect in source.effects {
                if case .inexpressible(let reason) = try Subject(effect.name, in: source).webProgram() {
                    Issue.record("\(effect.name) \(reason)")
                }
            }
        }
    }

    @Test func aProgramListsItsOpenLoopsAndTellsNothingOfItsSource() throws {
        guard
            case .source(let source, let loops) = try program(
                returning: "while (p.x < secretAmount) p.x += p.y; return p.x;")
        else { throw Diagnostic("it has no source") }
        #expect(loops.map(\.line) == [4] && source.hasPrefix("#version 300 es\n"))
        #expect(!source.lowercased().contains("secret") && !source.contains("#include"))
    }
}
