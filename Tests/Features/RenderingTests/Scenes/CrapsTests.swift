import Rendering
import StitchFXHost
import Support
import TestSupport
import Testing

struct CrapsTests {
    /// The pixels within each die's outline, from left to right. The rail and the chips are reddish too.
    private func dice(in picture: Picture) -> [[Point]] {
        let patches = picture.patches(where: \.isRed).filter { $0.mean.y > picture.size.y / 8 }
        return patches.prefix(2).sorted { $0.mean.x < $1.mean.x }.map { patch in
            Dictionary(grouping: patch, by: \.y).flatMap { y, row in
                stride(from: row.bounds.low.x, through: row.bounds.high.x, by: 1).map { Point($0, y) }
            }
        }
    }

    @Test(arguments: [[1, 6], [2, 5], [3, 4], [4, 1], [5, 3], [6, 2]])
    func theDiceRestWithTheirValuesOnTopAndTwoSidesInSight(values: [Int]) throws {
        let picture = try SceneFixtures.scene(.craps, [.dice: "\(values[0]),\(values[1])"]).picture(at: 9)
        let marks = picture.patches { min($0.green, $0.blue) > 110 }.filter { $0.count > 4 }.map(\.mean)
        let dice = dice(in: picture)
        try #require(dice.count == 2)
        for (die, value) in zip(dice, values) {
            let area = Set(die)
            let pips = marks.filter { area.contains($0.rounded(.down) + 0.5) }
            // A die is 68 pixels along an edge, and the eye is 33 degrees from the vertical.
            let sidePips = pips.filter { (($0 - die.mean + [0, 18.6]) / [1, 0.84]).length > 28 }
            let bottom = die.bounds.high.y
            let nearestCorner = die.filter { $0.y == bottom }.mean
            let left = sidePips.count { $0.x < nearestCorner.x }
            let faces = [pips.count - sidePips.count, left, sidePips.count - left]
            #expect(faces[0] == value)
            // Opposite faces add up to seven, so a corner has one from each pair.
            #expect(faces.map { min($0, 7 - $0) }.sorted() == [1, 2, 3], "\(faces)")
        }
    }

    @Test func aTumblingDieHasTheOutlineOfACube() throws {
        let scene = try SceneFixtures.scene(.craps)
        let outlines = try (1...8).flatMap { try dice(in: scene.picture(at: Float($0) / 8, size: [320, 240])) }
        // A rectangle fills the smallest box round it. A hexagon fills as little as three quarters.
        let fills = outlines.map { outline in
            let boxes = stride(from: 0, to: Double.pi / 2, by: 0.1).map { angle in
                let (low, high) = outline.map { $0.turned(by: angle) }.bounds
                return (high.x - low.x + 1) * (high.y - low.y + 1)
            }
            return Double(outline.count) / boxes.min()!
        }
        #expect(fills.count == 16)
        #expect(fills.count { $0 < 0.86 } >= 12, "\(fills)")
    }
}
