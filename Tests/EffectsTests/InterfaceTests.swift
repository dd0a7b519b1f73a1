import StitchFXHost
import Support
import TestSupport
import Testing

/// The effects for an app's interface. `check --strict` holds them to their offsets and to premultiplied colour.
struct InterfaceTests {
    private func effect(_ name: String, _ values: [String: [Float]] = [:]) throws -> Effect {
        var effect = try Bundled.effect(at: "Interface/\(name).metal")
        for (name, value) in values { try effect.set(name, to: value) }
        return effect
    }

    private func draw(
        _ effects: Effect..., over input: Picture, time: Float = 1, scale: Float = 1, padding: Float = 0
    ) throws -> Picture {
        var frame = Frame(fitting: input, scale: scale)
        frame.time = time
        frame.padding = padding
        return try Renderer(threadCount: 1).draw(effects, over: input, in: frame)
    }

    @Test(arguments: [20, -135] as [Float]) func shimmerCrossesTheViewAndRestsOutsideIt(degrees: Float) throws {
        let input = try Picture.grey(60, width: 200, height: 40)
        let shimmer = try effect("shimmer", ["degrees": [degrees]])
        #expect(try draw(shimmer, over: input, time: 0) == input && draw(shimmer, over: input, time: 3601.99) == input)
        let peaks = try [0.8, 1, 1.2].map { (time: Float) in
            let output = try draw(shimmer, over: input, time: time)
            return (0..<200).max { output[$0, 20].red < output[$1, 20].red }!
        }
        #expect(abs(peaks[1] - 100) < 5 && (degrees > 0 ? peaks : peaks.reversed()) == Set(peaks).sorted())
        #expect(try draw(shimmer, over: input)[100, 20].red > 140)
    }

    @Test func foilMovesWithTheTiltAndKeepsThePrintsContrast() throws {
        func foil(over level: UInt8, tilt: Float) throws -> Picture {
            try draw(
                effect("holographicFoil", ["tilt": [tilt, 0], "sparkle": [0]]),
                over: .grey(level, width: 90, height: 60))
        }
        let (black, white) = try (foil(over: 0, tilt: 0), foil(over: 255, tilt: 0))
        #expect(black.pixels.allSatisfy { Int(white[$0.x, $0.y].green) - Int($0.value.green) > 60 })
        #expect(
            black.pixels.contains { $0.value.red / 2 > $0.value.green }
                && black.pixels.contains { $0.value.green / 2 > $0.value.red })
        #expect(try foil(over: 0, tilt: 0.5).largestDifference(from: black) > 60)
    }

    @Test func theLensMagnifiesItsMiddleAndBendsMoreAtItsRim() throws {
        let lens = try effect("glassLens", ["radius": [80], "magnification": [2], "shine": [0], "dispersion": [0]])
        let output = try draw(lens, over: .coordinates(side: 201))
        #expect(output[140, 100].red == 120 && output[100, 60].green == 80 && output[190, 100].red == 190)
        #expect((128...134).contains(output[178, 100].red))
    }

    @Test func theBlurIsRoundAndGrowsDownTheView() throws {
        let dots = try Picture(width: 80, height: 240) { x, y in
            let level: UInt8 = abs(x - 40) < 4 && abs(y % 80 - 40) < 4 ? 255 : 0
            return .init(red: level, green: level, blue: level)
        }
        let passes = try [[0, 1], [1, 0]].map {
            try effect("progressiveBlurPass", ["direction": $0, "start": [0.3], "end": [0.7]])
        }
        let output = try draw(passes[0], passes[1], over: dots)
        #expect(output[43, 43].red == 255 && output[44, 40].red == 0)
        #expect(output[40, 120].red > output[40, 200].red + 40)
        #expect(output[49, 200].red > 15 && abs(Int(output[49, 200].red) - Int(output[40, 209].red)) <= 1)
        #expect(output.pixels.allSatisfy { $0.value.alpha == 255 })
    }

    @Test(arguments: [0, 1] as [Float]) func theBlurReachesTextAtTheViewsEdge(opaque: Float) throws {
        let strokes = try Picture(width: 60, height: 60) { x, _ in x % 6 < 2 ? .init(red: 0, green: 0, blue: 0) : .clear
        }
        let passes = try [[0, 1], [1, 0]].map {
            try effect("progressiveBlurPass", ["direction": $0, "opaque": [opaque]])
        }
        let output = try draw(passes[0], passes[1], over: strokes, padding: 4)
        #expect(abs(Int(output[34, 63].alpha) - Int(output[37, 63].alpha)) < 8)
        #expect((output[34, 66].alpha == 0) == (opaque == 1))
    }

    @Test func shimmerLeavesAPalePlaceholderInView() throws {
        let output = try draw(effect("shimmer"), over: .grey(229, width: 200, height: 40))
        #expect((238...246).contains(output[100, 20].red))
    }

    @Test func theMeshHasItsColorsInRowsAndTakesAnyCount() throws {
        let view = try Picture(width: 80, height: 80)
        let colors: [Float] = [1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1, 0, 0, 0, 0]
        let output = try draw(effect("meshGradient", ["colors": colors, "columns": [2], "flow": [0]]), over: view)
        #expect(
            output[0, 0].red > 250 && output[79, 0].green > 250 && output[0, 79].blue > 250 && output[79, 79].alpha < 40
        )
        #expect(try draw(effect("meshGradient", ["colors": []]), over: view) == view)
        for (count, columns) in [(7, 6), (60, 1)] as [(Int, Float)] {
            let white = try effect(
                "meshGradient", ["colors": Array(repeating: 1, count: 4 * count), "columns": [columns], "flow": [1]])
            #expect(try draw(white, over: view).pixels.allSatisfy { $0.value.alpha == 255 })
        }
    }

    @Test func grainKeepsTheExposureAndChangesOnceAFrame() throws {
        let (grain, input) = try (effect("filmGrain"), Picture.grey(128, width: 120, height: 120))
        let frames = try [3600.01, 3600.03, 3600.05].map { try draw(grain, over: input, time: $0) }
        #expect(frames[0] == frames[1] && frames[1].largestDifference(from: frames[2]) > 20)
        let gains: [Int] = frames[0].pixels.map { Int($0.value.green) - 128 }
        #expect(abs(gains.reduce(0, +)) < gains.count / 2)
        let black = try Picture.grey(0, width: 20, height: 20)
        #expect(try draw(grain, over: black) == black)
    }

    @Test func glowFadesOutsideTheViewWithNoSteps() throws {
        let input = try Picture(width: 120, height: 120, filledWith: .init(red: 0, green: 0, blue: 80))
        let output = try draw(effect("glow"), over: input, scale: 3, padding: 20)
        let outward = (180..<240).map { Int(output[$0, 120].alpha) }
        #expect(output[179, 120] == input[0, 0] && outward[0] > 100 && outward[33] == 0)
        #expect(zip(outward, outward.dropFirst()).allSatisfy { (0...16).contains($0 - $1) }, "\(outward)")
        #expect(output[185, 120].blue == output[185, 120].alpha)
        #expect(try draw(effect("glow", ["tint": [1, 0, 0, 1]]), over: input, padding: 20)[142, 80].blue == 0)
    }

    @Test(arguments: [15, -90, 180] as [Float]) func wipeStartsAndEndsOnWholePictures(degrees: Float) throws {
        let (view, next) = try (Picture.grey(255, width: 64, height: 64), Picture.coordinates(side: 64))
        let stages = try [0, 0.5, 1].map { (progress: Float) in
            var wipe = try effect("wipe", ["progress": [progress], "degrees": [degrees], "wave": [1], "softness": [8]])
            try wipe.set("next", to: next)
            return try draw(wipe, over: view)
        }
        #expect(stages[0] == view && stages[2] == next)
        let (behind, ahead) =
            degrees == 15 ? (stages[1][2, 2], stages[1][61, 61]) : (stages[1][61, 61], stages[1][2, 2])
        #expect(behind.blue == 0 && ahead.blue == 255)
    }
}
