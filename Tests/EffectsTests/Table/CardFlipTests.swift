import StitchFXHost
import Testing

struct CardFlipTests {
    private func card(of level: UInt8, at degrees: Float) throws -> Picture {
        try TableEffect.cardFlipShade.draw(over: Picture.grey(level, width: 170, height: 240), ["degrees": [degrees]])
    }

    /// The glint is brightest in row 67.
    private func row(_ y: Int, of level: UInt8, at degrees: Float) throws -> [UInt8] {
        let output = try card(of: level, at: degrees)
        return (0..<170).map { output[$0, y].green }
    }

    @Test(arguments: [-180, 0, 180] as [Float])
    func leavesAFlatCardAlone(degrees: Float) throws {
        #expect(try Set(row(120, of: 128, at: degrees)) == [128])
    }

    @Test func dimsAsTheCardGoesEdgeOn() throws {
        let levels = try [0, 15, 65, 90].map { try row(120, of: 255, at: $0)[85] }
        #expect(zip(levels, levels.dropFirst()).allSatisfy(>), "\(levels)")
        #expect(levels[3] < 180)
    }

    @Test func isDarkestAtTheEdgeThatSwingsAway() throws {
        let (opening, closing) = try (row(220, of: 255, at: 20), row(220, of: 255, at: 160))
        #expect(Int(opening[5]) - Int(opening[165]) > 24)
        #expect(Int(closing[165]) - Int(closing[5]) > 24)
    }

    @Test func theGlintIsOneSoftSpotAndNotStripes() throws {
        let across = try row(67, of: 0, at: 45)
        #expect(Array(across[..<85]) == across[..<85].sorted() && Array(across[85...]) == across[85...].sorted(by: >))
        #expect(zip(across, across.dropFirst()).allSatisfy { abs(Int($0) - Int($1)) <= 6 })
        #expect(try #require(row(230, of: 0, at: 45).max()) < across[85] / 4)
    }

    @Test(arguments: [0, 90] as [Float])
    func sendsAGlintAcrossEachSide(start: Float) throws {
        let places = try [25, 45, 65].map { (turn: Float) in
            let row = try row(67, of: 0, at: start + turn)
            let peak = try #require(row.max())
            #expect(peak > 60)
            return try #require(row.firstIndex(of: peak))
        }
        #expect(places[0] < 40 && abs(places[1] - 85) < 4 && places[2] > 130, "\(places)")
    }
}
