import StitchFXHost
import Support
import TestSupport
import Testing

/// A card 250 pt high, so the cylinder's radius is 40.
struct CardCurlTests {
    private let card: Picture

    init() throws { card = try Picture.grey(128, width: 170, height: 250) }

    private func curl(_ peel: Float) -> TableEffect.Values { ["height": [250], "peel": [peel], "radius": [40]] }

    @Test func showsTheRowThatTheFormulaGivesAtEveryPeel() throws {
        let rows = try Picture(width: 4, height: 250) { .init(red: UInt8($0 * 80), green: UInt8($1), blue: 0) }
        for peel in (0...50).map({ Float($0) / 50 }) {
            let output = try TableEffect.cardCurlBend.draw(over: rows, curl(peel))
            let fold = 250 * (1 - peel)
            for y in 0..<250 {
                let past = Float(y) + 0.5 - fold
                let source = past <= 0 ? Float(y) : min(fold + 40 * asin(min(past / 40, 1)) - 0.5, 249)
                if past <= 40 { #expect(abs(Float(output[1, y].green) - source) < 0.51, "row \(y) at \(peel)") }
                #expect((0...23).contains(Int(output[1, y].green) - y))
                #expect(output[1, y].red == 80)
            }
        }
    }

    @Test func reachesItsPromiseAtTheLargestRadius() throws {
        let values: TableEffect.Values = ["height": [250], "peel": [1], "radius": [1000]]
        let reach = try TableEffect.cardCurlBend.draw(over: .coordinates(side: 250), values).reach
        #expect(try reach == TableEffect.cardCurlBend.effect().description.maxSampleOffset)
    }

    @Test(arguments: [TableEffect.cardCurlBend, .cardCurlShade, .cardCurlShadow])
    func leavesAFlatCardAlone(effect: TableEffect) throws {
        let input = try Picture.coordinates(side: 250)
        #expect(try effect.draw(over: input, curl(0)) == input)
    }

    @Test func clearsWhereTheCardHasLifted() throws {
        let output = try TableEffect.cardCurlShade.draw(over: card, curl(0.6))
        #expect((0..<140).allSatisfy { output[85, $0].alpha == 255 })
        #expect((141..<250).allSatisfy { output[85, $0] == .clear })
    }

    @Test func lightsTheRisingPartByItsSlope() throws {
        // The fold is at 190, and the edge is just short of vertical.
        let output = try TableEffect.cardCurlShade.draw(over: card, curl(0.24))
        #expect(output[85, 189] == card[85, 189])
        #expect(output[85, 204].green > 135)
        #expect(output[85, 228].green < 105)
    }

    @Test(arguments: [(0.24, nil), (0.4, 174), (0.6, 76), (0.7, 26)] as [(Float, Int?)])
    func showsStockFromTheFreeEdgeOncePastVertical(peel: Float, edge: Int?) throws {
        let values = curl(peel).merging(["stock": TableEffect.color(0x0000ff)]) { $1 }
        let output = try TableEffect.cardCurlShade.draw(over: card, values)
        // The edge is at fold + 40 sin(250 x peel / 40) up to the top of the roll, and runs on level from there.
        #expect((0..<250).first { Int(output[85, $0].blue) - Int(output[85, $0].red) > 100 } == edge)
    }

    @Test func showsTheInputOnTheRollThroughClearStock() throws {
        let red = try Picture(width: 170, height: 250) { _, _ in .init(red: 200, green: 0, blue: 0) }
        let output = try TableEffect.cardCurlShade.draw(over: red, curl(0.6).merging(["stock": [0, 0, 0, 0]]) { $1 })
        // It has a highlight on its crest, and darkens towards the lip.
        #expect(output[85, 103].green > 60 && output[85, 120].green < 5)
        #expect(output[85, 120].red > 150 && output[85, 137].red < 125)
        #expect(output[85, 72] == red[85, 72])
    }

    @Test func curvesTheRollsEndsInTowardsTheLip() throws {
        let output = try TableEffect.cardCurlShade.draw(over: card, curl(0.6))
        #expect([100, 139].map { y in (0..<170).count { output[$0, y].alpha > 128 } } == [170, 162])
    }

    @Test func slantsTheShadowAwayFromTheLamp() throws {
        let output = try TableEffect.cardCurlShadow.draw(over: card, curl(0.6))
        #expect(Int(output[2, 150].green) - Int(output[167, 150].green) > 25)
    }

    @Test func throwsAShadowThatFadesBelowTheLip() throws {
        let output = try TableEffect.cardCurlShadow.draw(over: card, curl(0.6))
        let below = (140..<250).map { output[85, $0].green }
        #expect(below == below.sorted())
        #expect(below[0] < 70 && below[20] < 115 && below[90] == 128)
        #expect(output[85, 95] == card[85, 95])
    }
}
