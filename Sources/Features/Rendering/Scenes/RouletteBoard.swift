import StitchFXMotion

/// The shapes of the betting layout, and where their numbers are. `Tools/Pictures/table/layout.py` draws them with the
/// same dimensions.
enum RouletteBoard: String, CaseIterable, Sendable {
    /// The zeros are at the left of a wide board, and at the top of the others.
    case tall, wide, broad

    private static let margin = 12.0, row = 30.0
    private static let length = 2 * margin + 14 * row

    private var column: Double { self == .broad ? 102 : 40 }
    private var outsideBets: Double { self == .broad ? 84 : 52 }
    private var breadth: Double { 2 * Self.margin + outsideBets + 3 * column }

    /// The picture's width in points.
    var width: Float { Float(self == .wide ? Self.length : breadth) }

    /// The centre of a number's cell, as a fraction of the picture's width and height.
    func position(of label: String, for wheel: RouletteWheel) -> SIMD2<Double> {
        let number = Int(label) ?? 0
        let zeroCount = Double(wheel.pockets.count - 36)
        let columns = number == 0 ? (Double(label.count) - 0.5) * 3 / zeroCount : Double((number - 1) % 3) + 0.5
        let rows = Double((number + 2) / 3) + 0.5
        let across = (Self.margin + outsideBets + columns * column) / breadth
        let along = (Self.margin + rows * Self.row) / Self.length
        return self == .wide ? [along, 1 - across] : [across, along]
    }
}
