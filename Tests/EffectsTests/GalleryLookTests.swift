import StitchFXHost
import Support
import TestSupport
import Testing

/// What is particular to each effect's look. The view is 200 points square.
struct GalleryLookTests {
    private let side = 0..<200

    private func gray(_ level: (_ x: Int, _ y: Int) -> UInt8) throws -> Picture {
        try Picture(width: side.count, height: side.count) {
            .init(red: level($0, $1), green: level($0, $1), blue: level($0, $1))
        }
    }

    private func flat(_ level: UInt8) throws -> Picture { try gray { _, _ in level } }

    private func count(in picture: Picture, where isCounted: (Picture.Pixel) -> Bool) -> Int {
        side.reduce(0) { total, y in total + side.count { isCounted(picture[$0, y]) } }
    }

    @Test(arguments: [(1, 136), (0, 150), (-1, 164)] as [(Float, UInt8)])
    func liquidsLensSwellsOrPinches(lens: Float, source: UInt8) throws {
        // 50 pt from the centre of a lens of 88 pt, the shift is 0.6 x (1 - (50 / 88)^2)^2 x 50, or 13.8 pt.
        let output = try GalleryEffect.liquid.draw(
            over: .coordinates(side: 200), ["amount": 0, "lens": lens, "lensRadius": 88], touch: [100.5, 100.5])
        #expect(output[150, 100] == .init(red: source, green: 100, blue: 0))
        #expect(output[195, 100] == .init(red: 195, green: 100, blue: 0))
    }

    @Test func liquidFlowsWithinItsPromise() throws {
        let coordinates = try Picture.coordinates(side: 256)
        let strongest: [String: Float] = ["amount": 1000, "scale": 0, "lens": -1, "lensRadius": 1000]
        // The most is where a current runs the same way as the lens, which takes several moments to find.
        let reach = try (0..<6).reduce(SIMD2<Float>.zero) { furthest, moment in
            let output = try GalleryEffect.liquid.draw(over: coordinates, strongest, time: 3 * Float(moment))
            return pointwiseMax(furthest, output.reach)
        }
        let promise = try GalleryEffect.liquid.entry.maxSampleOffset
        #expect(all(reach .<= promise) && all(reach .> promise * 0.7), "it reaches \(reach)")
    }

    @Test func auroraOnlyAddsLightInGreenCurtainsAndStars() throws {
        let output = try GalleryEffect.aurora.draw(over: flat(40), ["night": 0])
        #expect(count(in: output) { min($0.red, $0.green, $0.blue) < 40 } == 0)
        #expect(count(in: output) { Int($0.green) > Int($0.red) + 80 } > 1000)
        #expect(side.allSatisfy { output[$0, 199].green < 45 })

        let stars = try GalleryEffect.aurora.draw(over: flat(0), ["night": 0, "intensity": 0, "stars": 1])
        #expect((3..<100).contains(count(in: stars) { $0.red > 60 }))
    }

    @Test(arguments: [(1.2, 0), (1.6, 0.5), (2, -0.4)] as [(Float, Float)])
    func tokamaksEdgeFollowsMillersForm(elongation: Float, triangularity: Float) throws {
        let output = try GalleryEffect.tokamak.draw(
            over: flat(0), ["elongation": elongation, "triangularity": triangularity, "turbulence": 0])
        let minorRadius = min(78 / elongation, 72)
        for angle in stride(from: Float(0), to: 2 * .pi, by: 0.3) {
            let edge = minorRadius * SIMD2(cos(angle + asin(triangularity) * sin(angle)), elongation * sin(angle))
            func pixel(at share: Float) -> Picture.Pixel {
                output[Int(100 + share * edge.x), Int(100 + share * edge.y)]
            }
            #expect(pixel(at: 0.9).red > 120 && pixel(at: 1.1).red < 70, "at \(angle)")
        }
        #expect(output[105, 100].green > 245)
    }

    @Test func causticsWebIsThinAndTiles() throws {
        let output = try GalleryEffect.caustics.draw(over: flat(30), ["tile": 128])
        #expect((200..<10_000).contains(count(in: output) { $0.green > 130 }))
        let seams = (0..<72).flatMap { y in
            (0..<72).flatMap { x in
                [output[x + 128, y], output[x, y + 128]].map { abs(Int($0.green) - Int(output[x, y].green)) }
            }
        }
        #expect(seams.max()! <= 1)
    }

    @Test func chromaticAberrationPartsRedAndBlueMoreWithDistance() throws {
        let output = try GalleryEffect.chromaticAberration.draw(
            over: gray { x, _ in UInt8(x) }, ["amount": 20, "focus": 0], touch: [20.5, 100.5])
        // Red and blue each move 0.5 x 20 pt for every 141 pt from the lens.
        #expect(output[20, 100] == .init(red: 20, green: 20, blue: 20))
        #expect(output[62, 100] == .init(red: 59, green: 62, blue: 65))
        #expect(output[119, 100] == .init(red: 112, green: 119, blue: 126))
    }

    @Test func chromaticAberrationsFringeHasNoSteps() throws {
        let edge = try gray { x, _ in x < 160 ? 0 : 255 }
        let output = try GalleryEffect.chromaticAberration.draw(
            over: edge, ["amount": 24, "focus": 0], touch: [0, 100])
        let red = side.map { x in (96..<104).reduce(0) { $0 + Int(output[x, $1].red) } / 8 }
        #expect(zip(red, red.dropFirst()).allSatisfy { $1 - $0 < 32 } && red[150] == 0 && red[195] == 255)
    }

    @Test func halftoneShowsNothingFinerThanItsDots() throws {
        let lines = try gray { x, _ in x % 2 == 0 ? 40 : 216 }
        let values: [String: Float] = ["spacing": 20, "degrees": 0]
        let (ruled, plain) = try (
            GalleryEffect.halftone.draw(over: lines, values), GalleryEffect.halftone.draw(over: flat(128), values)
        )
        #expect(ruled.largestDifference(from: plain) <= 2)
    }

    @Test func bokehBlursAnOutlineWithNoCopiesOfIt() throws {
        let shape = try Picture(width: 200, height: 200) { x, _ in
            x < 100 ? .clear : .init(red: 255, green: 255, blue: 255)
        }
        let output = try GalleryEffect.bokeh.draw(over: shape, ["radius": 16])
        let alpha = side.map { Int(output[$0, 100].alpha) }
        #expect(zip(alpha, alpha.dropFirst()).allSatisfy { (0...16).contains($1 - $0) } && abs(alpha[100] - 128) < 16)
    }

    @Test func crtHasGlassScanlinesStripesAndDarkCorners() throws {
        func draw(_ feature: String, _ value: Float = 1) throws -> Picture {
            var values: [String: Float] = ["bulge": 0, "scanlines": 0, "stripes": 0, "vignette": 0, "roll": 0]
            values[feature] = value
            return try GalleryEffect.crt.draw(over: flat(128), values)
        }
        let glass = try draw("bulge", 20)
        #expect(glass[10, 10].green == 0 && glass[10, 100].green > 128)
        let lines = try draw("scanlines")
        #expect(lines[150, 148] == lines[151, 152] && Int(lines[150, 148].green) > Int(lines[150, 150].green) + 80)
        let stripes = try draw("stripes")
        #expect(stripes[150, 150].red > 200 && stripes[151, 150].green > 200 && stripes[152, 150].blue > 200)
        #expect(stripes[151, 150].red < 128)
        let vignette = try draw("vignette")
        #expect(vignette[197, 197].green < vignette[100, 100].green / 3)
        let band = try draw("roll")
        #expect(Int(band[190, 107].green) > Int(band[190, 120].green) + 40)
    }

    @Test func glitchHoldsStillWithinAStep() throws {
        let input = try Picture.coordinates(side: 200)
        let frames = try [1, 1.2, 1.25].map { try GalleryEffect.glitch.draw(over: input, ["rate": 4], time: $0) }
        #expect(frames[0] == frames[1] && frames[1] != frames[2])
    }

    @Test func glitchMovesWholeSlicesPartsChannelsAndInvertsBlocks() throws {
        let ramp = try gray { x, _ in UInt8(x) }
        let slices = try GalleryEffect.glitch.draw(over: ramp, ["amount": 2, "separation": 0, "blocks": 0])
        let jumps = side.map { Int(slices[10, $0].green) - 10 }
        #expect(jumps.contains(0) && jumps.contains { $0 != 0 })
        #expect(side.allSatisfy { abs(Int(slices[30, $0].green) - 30 - jumps[$0]) <= 1 })

        let parted = try GalleryEffect.glitch.draw(over: ramp, ["amount": 0, "blocks": 0])
        #expect(side.allSatisfy { parted[99, $0].red > 99 && parted[99, $0].green == 99 && parted[99, $0].blue < 99 })

        let blocks = try GalleryEffect.glitch.draw(over: flat(55), ["amount": 0, "blocks": 1, "sliceHeight": 8])
        #expect(Set(blocks.pixels.map(\.value.blue)) == [55, 200])
    }

    @Test func pixelateMorphsFromSquaresToLamps() throws {
        let squares = try GalleryEffect.pixelate.draw(over: gray { x, _ in UInt8(x) }, ["tile": 20, "roundness": 0])
        #expect(squares.pixels.allSatisfy { (9...10).contains(Int($0.value.red) - $0.x / 20 * 20) })

        let lamps = try GalleryEffect.pixelate.draw(over: flat(150), ["tile": 20, "roundness": 1])
        let litShare = Double(count(in: lamps) { $0.red > 110 }) / 40_000
        #expect(abs(litShare - .pi * 0.42 * 0.42) < 0.03)
        #expect(lamps[110, 110].red > 150 && lamps[102, 102].red < 75)
    }

    @Test(arguments: [(230, 0.067), (128, 0.411), (64, 0.683)] as [(UInt8, Double)])
    func halftonesDotsCoverWhatTheToneNeeds(level: UInt8, area: Double) throws {
        // For a darkness d, the area is d x (0.65 + 0.35 d).
        let output = try GalleryEffect.halftone.draw(over: flat(level), ["color": 0, "spacing": 12])
        #expect(abs(Double(count(in: output) { $0.red < 139 }) / 40_000 - area) < 0.02)
    }

    @Test func halftonePrintsOnATurnedGridInOneInkOrInColor() throws {
        let red = try Picture(width: 200, height: 200, filledWith: .init(red: 255, green: 128, blue: 128))
        func draw(color: Float, degrees: Float) throws -> Picture {
            try GalleryEffect.halftone.draw(
                over: red, ["color": color, "degrees": degrees, "spacing": 20],
                colors: ["ink": [0, 0, 0, 1], "paper": [1, 1, 1, 1]])
        }
        let (black, white) = (Picture.Pixel(red: 0, green: 0, blue: 0), Picture.Pixel(red: 255, green: 255, blue: 255))
        let (upright, turned) = try (draw(color: 0, degrees: 0), draw(color: 0, degrees: 45))
        #expect(upright[110, 110] == black && upright[100, 114] == white)
        #expect(turned[110, 110] == white && turned[100, 114] == black)
        let dot = try draw(color: 1, degrees: 0)[110, 110]
        #expect(dot.red == 255 && dot.green < 64)
    }

    @Test func bokehSwellsAHighlightIntoADisc() throws {
        let lamp = try gray { x, y in (98..<102).contains(x) && (98..<102).contains(y) ? 255 : 10 }
        let output = try GalleryEffect.bokeh.draw(over: lamp, ["radius": 12, "highlights": 1, "samples": 128])
        for pixel in output.pixels {
            let radius = hypot(Float(pixel.x) - 99.5, Float(pixel.y) - 99.5)
            if radius < 10 { #expect(pixel.value.red > 100) }
            if radius > 15.5 && pixel.value.red != 10 { Issue.record("light reaches \(pixel)") }
        }
        let blur = try GalleryEffect.bokeh.draw(over: lamp, ["radius": 12, "highlights": 0, "samples": 128])
        #expect(count(in: blur) { $0.red > 40 } == 0)
    }

    @Test func dissolveBurnsFromWholeToNothingBehindEmbers() throws {
        let input = try flat(128)
        let stages = try [0, 0.4, 0.6, 1].map { try GalleryEffect.dissolve.draw(over: input, ["progress": $0]) }
        #expect(stages[0] == input)
        let left = stages.map { count(in: $0) { $0.alpha > 0 } }
        #expect(left[0] > left[1] && left[1] > left[2] && left[2] > 0 && left[3] == 0, "\(left) pixels are left")
        #expect(count(in: stages[1]) { $0.red > 240 && $0.blue < 100 } > 100)
    }
}
