import StitchFXHost
import Testing

/// What holds for every table effect.
struct TableEffectTests {
    /// Stripes along both axes, in a view that each effect's defaults reach into.
    private func plaid(alpha: Int) throws -> Picture {
        try Picture(width: 400, height: 400) { x, y in
            .init(
                red: UInt8(x / 8 % 2 * alpha), green: UInt8(y / 8 % 2 * alpha), blue: UInt8(alpha), alpha: UInt8(alpha))
        }
    }

    @Test(arguments: TableEffect.allCases)
    func isNotTheIdentityAtItsDefaults(effect: TableEffect) throws {
        let input = try plaid(alpha: 255)
        let output = try effect.draw(over: input)
        let changed = output.pixels.count { abs(Int($0.value.green) - Int(input[$0.x, $0.y].green)) > 8 }
        #expect(changed > 1000)
    }

    @Test(arguments: TableEffect.allCases)
    func staysPremultipliedAndAddsNoAlpha(effect: TableEffect) throws {
        let faults = try effect.draw(over: plaid(alpha: 100)).pixels.lazy.map(\.value)
            .count { $0.alpha > 100 || max($0.red, $0.green, $0.blue) > $0.alpha }
        #expect(faults == 0)
    }
}
