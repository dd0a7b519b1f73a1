import StitchFXHost
import Testing

struct CardFlipTests {
    private func middleRow(of level: UInt8, at degrees: Float) throws -> [UInt8] {
        let card = try Picture.grey(level, width: 170, height: 240)
        let output = try TableEffect.cardFlipShade.draw(over: card, ["degrees": [degrees]])
        return (0..<170).map { output[$0, 120].green }
    }

    @Test(arguments: [-180, 0, 180] as [Float])
    func leavesAFlatCardAlone(degrees: Float) throws {
        #expect(try Set(middleRow(of: 128, at: degrees)) == [128])
    }

    @Test func dimsAsTheCardGoesEdgeOn() throws {
        let levels = try [0, 15, 65, 90].map { try middleRow(of: 255, at: $0)[85] }
        #expect(zip(levels, levels.dropFirst()).allSatisfy(>), "\(levels)")
        #expect(levels[3] < 180)
    }

    @Test(arguments: [0, 90] as [Float])
    func sendsAGlintAcrossEachSide(start: Float) throws {
        let places = try [25, 45, 65].map { (turn: Float) in
            let row = try middleRow(of: 0, at: start + turn)
            let peak = try #require(row.max())
            #expect(peak > 60)
            return try #require(row.firstIndex(of: peak))
        }
        #expect(places[0] < 40 && abs(places[1] - 85) < 4 && places[2] > 130, "\(places)")
    }
}
