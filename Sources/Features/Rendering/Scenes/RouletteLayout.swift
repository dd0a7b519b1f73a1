/// Where the roulette scene's things lie in a view of one shape. Positions are from the viewport's centre.
struct RouletteLayout: Sendable {
    static let all = [
        Self(size: [640, 470], hub: [-97, -2], board: .tall, boardCenter: [218, 0]),
        Self(size: [464, 660], hub: [0, -100], board: .wide, boardCenter: [0, 222]),
        Self(size: [432, 900], hub: [0, -226], board: .broad, boardCenter: [0, 220]),
        Self(size: [880, 448], hub: [-214, -2], board: .broad, boardCenter: [220, 0]),
    ]

    let size: SIMD2<Float>
    /// The wheel's centre.
    let hub: SIMD2<Float>
    let board: RouletteBoard
    let boardCenter: SIMD2<Float>
}
