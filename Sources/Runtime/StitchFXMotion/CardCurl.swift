import CStandard

/// A card whose lower edge rolls up round a cylinder. Lengths are points, down from the card's top edge.
public struct CardCurl: Sendable, Equatable {
    /// The height of the card when it lies flat.
    public let height: Double
    /// How much of the card has left the table, from 0 to 1.
    public let peel: Double

    /// Clamps `peel` to 0...1.
    public init(height: Double, peel: Double) {
        self.height = height
        self.peel = peel.clamped(to: 0...1)
    }

    /// The cylinder's radius.
    public var radius: Double { 0.16 * height }

    /// Where the card leaves the table.
    public var fold: Double { height * (1 - peel) }

    /// The lowest row that the card still covers, seen from above. What lies beneath shows below it.
    public var edge: Double {
        guard radius > 0 else { return fold }
        return fold + radius * sin(min(height * peel / radius, .pi / 2))
    }

    /// How far the bend samples from a pixel, at any peel.
    public var maxSampleOffset: SIMD2<Double> { SIMD2(0, (radius * (.pi / 2 - 1)).rounded(.up)) }

    /// The row of the flat card that shows at `y`, or nil where the card has lifted away.
    public func sourceRow(at y: Double) -> Double? {
        guard y > fold else { return y }
        guard y <= edge else { return nil }
        return fold + radius * asin(min((y - fold) / radius, 1))
    }
}
