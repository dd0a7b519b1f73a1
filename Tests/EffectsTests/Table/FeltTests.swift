import StitchFXHost
import Testing

struct FeltTests {
    private static let themes = [(0x17703f, 0x06291a), (0x7a1c2e, 0x26070e), (0x14161c, 0x040507)]

    private func felt(_ values: TableEffect.Values = [:], side: Int = 400, scale: Float = 1) throws -> Picture {
        try TableEffect.feltSurface.draw(over: Picture.grey(0, width: side, height: side), values, scale: scale)
    }

    /// The mean and standard deviation of green in the 10x10 block that starts at a pixel.
    private func block(_ picture: Picture, _ x: Int, _ y: Int) -> (mean: Double, deviation: Double) {
        let greens = (0..<100).map { Double(picture[x + $0 % 10, y + $0 / 10].green) }
        let mean = greens.reduce(0, +) / 100
        return (mean, (greens.reduce(0) { $0 + ($1 - mean) * ($1 - mean) } / 100).squareRoot())
    }

    /// The view is big enough that the pool's own slope adds little to a block.
    @Test(arguments: themes, [1, 2] as [Float])
    func hasTheSameGrainInLightAndShadow(theme: (felt: Int, shadow: Int), scale: Float) throws {
        let colors = ["felt": TableEffect.color(theme.felt), "shadow": TableEffect.color(theme.shadow)]
        let picture = try felt(colors, side: 900, scale: scale)
        let blocks = (0..<900).map { block(picture, $0 % 30 * 30, $0 / 30 * 30) }.sorted { $0.mean < $1.mean }
        for fifth in [blocks.prefix(180), blocks.suffix(180)] {
            let grain = fifth.reduce(0) { $0 + $1.deviation } / 180
            #expect(abs(grain - 1.6) < 0.15)
        }
    }

    @Test func poolsItsLightNearTheTopLeftAndLeansIt() throws {
        let picture = try felt(["shade": [0]])
        #expect(block(picture, 139, 99).mean > 110)
        #expect(block(picture, 390, 390).mean < 60)
        // Both are 150 points from the pool's centre and 30 degrees from straight down.
        #expect(block(picture, 139 + 75, 229).mean > block(picture, 139 - 75, 229).mean + 3)
    }

    @Test func shadesOnlyTheLowerPart() throws {
        let (plain, shaded) = (try felt(["shade": [0]]), try felt(["shade": [0.5]]))
        #expect(block(shaded, 200, 140) == block(plain, 200, 140))
        #expect(abs(block(shaded, 200, 390).mean / block(plain, 200, 390).mean - 0.5) < 0.02)
    }

    @Test func ignoresTheInputsColor() throws {
        #expect(try TableEffect.feltSurface.draw(over: .coordinates(side: 64)) == felt(side: 64))
    }
}
