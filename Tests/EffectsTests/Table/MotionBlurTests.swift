import StitchFXHost
import Testing

/// The wheel's centre is the centre of pixel (120, 120).
struct MotionBlurTests {
    private let ring: TableEffect.Values = [
        "center": [120.5, 120.5], "innerRadius": [40], "outerRadius": [110], "angle": [0.3],
    ]

    private func picture(whiteWhere isWhite: (Int, Int) -> Bool) throws -> Picture {
        try Picture(width: 241, height: 241) { .init(red: 0, green: isWhite($0, $1) ? 255 : 0, blue: 0) }
    }

    private func spin(_ input: Picture, _ values: TableEffect.Values = [:]) throws -> Picture {
        try TableEffect.wheelArcBlur.draw(over: input, ring.merging(values) { $1 })
    }

    @Test func blursTheRingAndLeavesHubAndCornersUnchanged() throws {
        let checks = try picture { ($0 + $1).isMultiple(of: 2) }
        let misplaced = try spin(checks).pixels.count { x, y, value in
            let squared = (x - 120) * (x - 120) + (y - 120) * (y - 120)
            return (40 * 40...110 * 110).contains(squared) == (value == checks[x, y])
        }
        #expect(misplaced == 0)
    }

    @Test func smearsASpokeEquallyBothWaysAndFurtherAtTheRim() throws {
        let output = try spin(picture { _, y in abs(y - 120) <= 1 })
        // Half the arc is 0.15 of the radius, and the spoke's own half width adds one.
        for (radius, reach) in [(50, 8), (100, 16)] {
            let lit = (0..<241).filter { output[120 + radius, $0].green > 0 }
            #expect(lit == Array(120 - reach...120 + reach))
        }
    }

    @Test(arguments: [["maxSamples": [4]], ["sampleSpacing": [8]]] as [TableEffect.Values])
    func leavesOneCopyOfASpokeForEachTap(values: TableEffect.Values) throws {
        let output = try spin(picture { _, y in y == 120 }, values)
        #expect((1..<241).count { output[220, $0].green > 0 && output[220, $0 - 1].green == 0 } == 4)
    }

    @Test func changesNothingAtRest() throws {
        let input = try Picture.coordinates(side: 241)
        #expect(try spin(input, ["angle": [0]]) == input)
        #expect(try TableEffect.linearMotionBlur.draw(over: input, ["streak": [0, 0]]) == input)
    }

    @Test func promisesTheChordOfItsLongestArc() throws {
        let effect = try TableEffect.wheelArcBlur.effect()
        let radius = try #require(effect.parameter(named: "outerRadius").maximum?.first)
        let angle = try #require(effect.parameter(named: "angle").maximum?.first)
        // An arc is longer than its chord, by little at this angle.
        #expect(effect.description.maxSampleOffset == SIMD2(repeating: (radius * angle / 2).rounded()))
    }

    @Test(arguments: [SIMD2(24, 0), SIMD2(0, -48), SIMD2(16, 16)])
    func spreadsADotAlongTheStreakAndKeepsItsLight(streak: SIMD2<Int>) throws {
        let dot = try picture { abs($0 - 120) <= 1 && abs($1 - 120) <= 1 }
        let output = try TableEffect.linearMotionBlur.draw(over: dot, ["streak": [Float(streak.x), Float(streak.y)]])
        let lit = output.pixels.filter { $0.value.green > 0 }
        for (places, length) in [(lit.map(\.x), abs(streak.x)), (lit.map(\.y), abs(streak.y))] {
            let (first, last) = (try #require(places.min()), try #require(places.max()))
            #expect(first + last == 240)
            #expect((length...length + 2).contains(last - first))
        }
        #expect(abs(lit.reduce(0) { $0 + Int($1.value.green) } - 9 * 255) < 60)
    }
}
