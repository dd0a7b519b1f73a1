import StitchFXHost
import Testing

/// The tap is on the centre of pixel (80, 80), where the wave has no direction.
struct RippleTests {
    private static let ripple = Result { try Bundled.effect(at: "Gallery/ripple.metal") }
    private static let side = 161

    /// After 0.7 s its front is 70 pt out, with crests at 60 and 20 pt and a trough at 40 pt.
    private let slowWave: [String: Float] = ["amplitude": 20, "wavelength": 40, "speed": 100, "decay": 0.2]
    private let coordinates: Picture

    init() throws { coordinates = try .coordinates(side: Self.side) }

    private func draw(over input: Picture, age: Float, _ values: [String: Float] = [:]) throws -> Picture {
        var effect = try Self.ripple.get()
        for (name, value) in values { try effect.set(name, to: value) }
        var frame = Frame(fitting: input)
        frame.touchAge = age
        frame.edge = .clamp
        return try Renderer(threadCount: 1).draw([effect], over: input, in: frame)
    }

    private func flat(_ level: UInt8, alpha: UInt8 = 255) throws -> Picture {
        try .grey(level, alpha: alpha, width: Self.side, height: Self.side)
    }

    @Test(arguments: [-1e6, -0.5, 0, 10, 1e6] as [Float])
    func changesNothingBeforeTheTapOrLongAfter(age: Float) throws {
        #expect(try draw(over: coordinates, age: age) == coordinates)
    }

    @Test func changesNothingAtZeroAmplitude() throws {
        #expect(try draw(over: coordinates, age: 0.2, ["amplitude": 0, "shine": 1]) == coordinates)
    }

    @Test func changesNothingAheadOfTheFront() throws {
        let changedRadii = try draw(over: coordinates, age: 0.7, slowWave).pixels
            .filter { $0.value != coordinates[$0.x, $0.y] }
            .map { pixel in
                let offset = SIMD2<Float>(SIMD2(pixel.x, pixel.y) &- 80)
                return (offset * offset).sum().squareRoot()
            }
        #expect((60..<70).contains(try #require(changedRadii.max())))
    }

    @Test func movesPixelsAlongTheRadiusByTheWavesHeight() throws {
        let output = try draw(over: coordinates, age: 0.7, slowWave.merging(["shine": 0]) { $1 })
        // 20 x exp(-0.3 x waves - 0.14) is 11.95 at 1.25 waves and 13.88 at 0.75; at 0.25, half eased in, it is 8.07.
        #expect(output[100, 80] == .init(red: 112, green: 80, blue: 0))
        #expect(output[120, 80] == .init(red: 106, green: 80, blue: 0))
        #expect(output[140, 80] == .init(red: 148, green: 80, blue: 0))
        #expect(output[80, 40] == .init(red: 80, green: 54, blue: 0))
        #expect(output[80, 80] == coordinates[80, 80])
    }

    @Test func lightensCrestsAndDarkensTroughsMostTowardsTheTopLeft() throws {
        let output = try draw(over: flat(128), age: 0.7, slowWave)
        #expect(output[80, 100].red > 138)
        #expect(output[80, 120].red < 118)
        #expect(output[80, 60].red > output[80, 100].red)
        #expect(output[60, 80].red > output[100, 80].red)
    }

    @Test(arguments: [0, 100, 255] as [UInt8])
    func keepsAlphaAndStaysPremultiplied(alpha: UInt8) throws {
        let output = try draw(over: flat(alpha, alpha: alpha), age: 0.7, slowWave.merging(["shine": 1]) { $1 })
        #expect(output.pixels.allSatisfy { $0.value.alpha == alpha && $0.value.red <= alpha })
    }

    @Test func samplesWithinItsPromiseAtTheEndsOfItsRanges() throws {
        let description = try Self.ripple.get().description
        var settings: [[String: Float]] = [["shine": 0]]
        for parameter in description.parameters where parameter.name != "shine" {
            let ends = try #require(parameter.minimum) + #require(parameter.maximum)
            settings = settings.flatMap { values in ends.map { values.merging([parameter.name: $0]) { $1 } } }
        }

        var reach = SIMD2<Float>.zero
        for values in settings {
            for age: Float in [0.03, 0.15, 0.7] {
                reach = pointwiseMax(reach, try draw(over: coordinates, age: age, values).reach)
            }
        }
        #expect(all(reach .<= description.maxSampleOffset), "it reaches \(reach)")
        #expect(all(reach .> description.maxSampleOffset / 2), "it reaches only \(reach)")
    }
}
