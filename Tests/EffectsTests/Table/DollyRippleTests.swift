import StitchFXHost
import Testing

/// The touch is on the centre of pixel (100, 100), where the wave has no direction.
struct DollyRippleTests {
    private let ripple = TableEffect.dollyRipple
    private let coordinates: Picture

    init() throws { coordinates = try .coordinates(side: 201) }

    /// A NaN would sample somewhere else, or come out as 0.
    @Test(arguments: [0.01, 0.04, 0.11, 0.5] as [Float])
    func keepsItsOriginInPlace(age: Float) throws {
        let dot = try Picture(width: 201, height: 201) {
            $0 == 100 && $1 == 100 ? .init(red: 128, green: 0, blue: 0) : .clear
        }
        let origin = try ripple.draw(over: dot, age: age)[100, 100]
        #expect(origin.alpha == 255)
        #expect((105...174).contains(origin.red))
    }

    @Test(arguments: [0, 0.04, 0.2] as [Float])
    func changesNothingAtZeroAmplitude(age: Float) throws {
        #expect(try ripple.draw(over: coordinates, ["amplitude": [0]], age: age) == coordinates)
    }

    @Test(arguments: [-1, 0, 1.99, 2, 3600] as [Float])
    func isAbsentBeforeTheTouchAndGoneInTwoSeconds(age: Float) throws {
        let lingering: TableEffect.Values = ["amplitude": [12], "decay": [1], "speed": [200]]
        #expect(try ripple.draw(over: coordinates, lingering, age: 1) != coordinates)
        #expect(try ripple.draw(over: coordinates, lingering, age: age) == coordinates)
    }

    @Test func travelsAt650PointsASecond() throws {
        let output = try ripple.draw(over: coordinates, age: 0.1)
        let front = try #require((100...200).last { output[$0, 100] != coordinates[$0, 100] })
        #expect((160..<165).contains(front))
    }

    /// With the least decay, the first crest keeps 0.98 of its height.
    @Test(arguments: [0, 128] as [UInt8])
    func addsTheSameLightToDarkAndBright(level: UInt8) throws {
        let input = try Picture.grey(level, width: 201, height: 201)
        let output = try ripple.draw(over: input, ["decay": [1], "frequency": [80]], age: 0.1)
        #expect(output.pixels.map(\.value.green).max() == level + UInt8(0.18 * 0.98 * 255 + 0.5))
    }

    @Test(arguments: [6, 12] as [Float])
    func movesPixelsAsFarAsItsAmplitude(amplitude: Float) throws {
        // Light goes onto every channel alike, so red less blue is still the column that was sampled.
        let input = try Picture(width: 151, height: 151) { x, _ in .init(red: UInt8(x + 40), green: 40, blue: 40) }
        let output = try ripple.draw(
            over: input, ["amplitude": [amplitude], "decay": [1], "frequency": [80]], age: 0.1)
        let reach = output.pixels.map { abs(Int($0.value.red) - Int($0.value.blue) - $0.x) }.max()
        #expect(reach == Int(amplitude))
        #expect(try all(ripple.effect().description.maxSampleOffset .>= amplitude))
    }
}
