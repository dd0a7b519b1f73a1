import Rendering
import StitchFXHost
import TestSupport
import Testing

/// In a 410x480 view the card runs from y = 88 to 368.
struct SqueezeTests {
    private let size: SIMD2<Float> = [410, 480]

    private func back(in picture: Picture) -> [Point] { picture.points { picture[$0, $1].isNavy && $1 > 60 } }
    private func hearts(in picture: Picture) -> Int {
        picture.patches(where: \.isRed).count { (500..<1500) ~= $0.count && $0.mean.y > 82 }
    }

    @Test func peelsFromTheBottomAndEndsFaceUp() throws {
        let scene = try SceneFixtures.scene(.squeeze)
        let (start, peeled, end) = try (
            scene.picture(at: -1, size: size), scene.picture(at: 2, size: size), scene.picture(at: 9, size: size)
        )
        #expect(hearts(in: start) == 0 && back(in: start).bounds.high.y > 350)
        #expect((2..<9).contains(hearts(in: peeled)) && back(in: peeled).bounds.high.y < 222)
        #expect(hearts(in: end) == 9 && back(in: end).isEmpty)
    }

    @Test func theRollShowsTheCardsOwnFaceAndShadesTheCardBeneath() throws {
        // The fold is at 183, and the lip at 228.
        let picture = try SceneFixtures.scene(.squeeze).picture(at: 2, size: size)
        let print = picture.points { picture[$0, $1].isRed && $1 > 88 }
        #expect(print.count > 1200 && print.bounds.low.y < 160 && print.bounds.high.y < 230)
        let (crest, lip) = (picture[205, 186].green, picture[205, 225].green)
        #expect(crest > 235 && lip < 170)
        let (shaded, open) = (picture[275, 233].green, picture[275, 310].green)
        #expect(shaded < 150 && open > 235)
    }

    @Test func aDragSetsThePeelAndOnlyALongOneFlips() throws {
        let scene = try SceneFixtures.scene(.squeeze, [.followsTouch: "true"])
        let (short, long): (SIMD2<Float>, SIMD2<Float>) = ([205, 240], [205, 170])
        let (higher, lower) = try (
            back(in: scene.picture(at: 0, size: size, touch: long)).bounds.high.y,
            back(in: scene.picture(at: 0, size: size, touch: short)).bounds.high.y
        )
        #expect(higher < lower - 40 && lower < 290)
        #expect(try scene.picture(at: 9, size: size, touch: short) == scene.picture(at: -1, size: size))
        #expect(try hearts(in: scene.picture(at: 9, size: size, touch: long)) == 9)
    }
}
