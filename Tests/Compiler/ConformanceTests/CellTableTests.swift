import CodeGen
import ShaderIR
import Testing

/// Other suites check these effects' results. This one checks that those results come from cell tables.
struct CellTableTests {
    private func keyCounts(of name: String, in fixture: String) throws -> Set<Int> {
        let file = try Fixture(fixture).open()
        let effect = try file.bind(#require(file.effects.first { $0.name == name }))
        let sources = try SIMDKernel.sources(
            of: file.shader(of: effect, arithmetic: Arithmetic()), for: .avx2, symbol: "draw")
        return Set(sources.joined().matches(of: /FX_CELL_PLACE(\d)/).compactMap { Int($0.1) })
    }

    @Test(arguments: [
        ("uprightSlantedAndNearbyCells", 2), ("octavesOfCells", 2), ("cellsOfThreeKeys", 3), ("cellsWithoutAPlace", 2),
    ])
    func aHashOfRoundedValuesIsLookedUp(effect: String, keyCount: Int) throws {
        #expect(try keyCounts(of: effect, in: "Pictures/Cells.metal").contains(keyCount))
    }

    @Test func aShaderThatRoundsNothingHasNoTable() throws {
        #expect(try keyCounts(of: "endlessInner", in: "Paper/Endless.metal").isEmpty)
    }
}
