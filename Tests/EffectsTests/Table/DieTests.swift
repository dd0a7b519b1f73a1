import StitchFXHost
import TestSupport
import Testing

/// A 60 pt die at scale 2.
struct DieTests {
    private static let faces: [[Float]] = {
        let centre: [Float] = [0.5, 0.5]
        let two: [Float] = [0.27, 0.27, 0.73, 0.73]
        let four = two + [0.73, 0.27, 0.27, 0.73]
        return [[], centre, two, two + centre, four, four + centre, four + [0.27, 0.5, 0.73, 0.5]]
    }()

    private func die(_ values: TableEffect.Values, width: Int = 120) throws -> Picture {
        try TableEffect.dieMaterial.draw(over: Picture.grey(0, width: width, height: 120), values, scale: 2)
    }

    /// The area of each connected patch of dark, opaque pixels.
    private func darkPatches(in picture: Picture) -> [Int] {
        picture.patches { $0.alpha == 255 && $0.green < 128 }.map(\.count)
    }

    @Test(arguments: 0...6)
    func showsEachPipAtItsSize(count: Int) throws {
        let areas = try darkPatches(in: die(["pips": Self.faces[count], "pipRadius": [0.09]]))
        #expect(areas.count == count)
        // A disc of 10.8 pixels' radius has 366.
        #expect(areas.allSatisfy { (340...400).contains($0) }, "\(areas)")
    }

    @Test func placesAPipByXThenYAndIgnoresHalfAPair() throws {
        let picture = try die(["pips": [0.25, 0.75, 0.5]])
        #expect(picture[30, 90].green < 80)
        #expect(darkPatches(in: picture).count == 1)
    }

    @Test(arguments: [0x000000, 0x808080, 0xffffff])
    func lightsAPipsFarWallAndTheFacesNearEdge(color: Int) throws {
        let paint = TableEffect.color(color)
        let picture = try die(["pips": Self.faces[1], "face": paint, "pip": paint])
        #expect(Int(picture[63, 66].green) - Int(picture[56, 53].green) > 30)
        #expect(Int(picture[60, 2].green) - Int(picture[60, 117].green) > 20)
    }

    @Test func isARoundedSquareInTheMiddleOfAWideView() throws {
        let picture = try die([:], width: 200)
        #expect([38, 42, 157, 161].map { picture[$0, 60].alpha } == [0, 255, 255, 0])
        #expect(picture[43, 3] == .clear)
        #expect(try die(["corner": [0.02]], width: 200)[43, 3].alpha == 255)
    }
}
