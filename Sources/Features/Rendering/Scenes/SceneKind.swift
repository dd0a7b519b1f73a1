/// One of the scenes, with the facts about it that need no loading.
package enum SceneKind: String, CaseIterable, Sendable, Codable {
    case roulette, squeeze, craps

    /// The default size in points. Any other size works too.
    package static let usualSize: SIMD2<Float> = [640, 480]

    package var title: String { rawValue.prefix(1).uppercased() + rawValue.dropFirst() }

    package var summary: String {
        switch self {
        case .roulette: "The wheel spins, the ball drops into its pocket, and a ripple marks the number on the layout."
        case .squeeze: "A card is bent up until its face shows, and then it flips."
        case .craps: "Two dice are thrown onto the felt."
        }
    }

    package var parameters: [SceneParameter] {
        switch self {
        case .roulette: [.theme, .wheel, .number, .startAngle, .reducedMotion]
        case .squeeze: [.theme, .followsTouch, .reducedMotion]
        case .craps: [.theme, .dice, .reducedMotion]
        }
    }

    /// The bundled effects that it draws with.
    package var parts: [String] {
        switch self {
        case .roulette: ["wheelArcBlur", "dollyRipple", "feltSurface"]
        case .squeeze: ["cardCurlBend", "cardCurlShade", "cardCurlShadow", "cardFlipShade", "feltSurface"]
        case .craps: ["dieMaterial", "linearMotionBlur", "feltSurface"]
        }
    }

    /// The touch age from which nothing moves, whatever the params.
    package var longestDuration: Float {
        switch self {
        case .roulette: Float(Roulette.longestDuration).nextUp
        case .squeeze: Float(Squeeze.longestDuration).nextUp
        case .craps: Float(Craps.longestDuration).nextUp
        }
    }

    /// A touch age at which a still shows the action.
    package var showcaseAge: Float {
        switch self {
        case .roulette: 3.1
        case .squeeze: 1.6
        case .craps: 0.8
        }
    }
}
