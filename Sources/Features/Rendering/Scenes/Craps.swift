import StitchFXHost
import StitchFXMotion
import Support

/// The craps scene: two dice tumble across the felt.
struct Craps: TableGame {
    /// The nearer die is quicker, so that the other never catches it. No yaw comes near a multiple of a quarter turn,
    /// where a side of the die would be out of sight.
    private static let rolls: [(duration: Double, startYaw: Float, restYaw: Float)] = [
        (1.6, -0.7, -0.95), (1.35, -0.8, -0.55),
    ]

    let designSizes = CrapsLayout.all.map(\.size)
    static let longestDuration = rolls.map(\.duration).max()!
    var duration: Double { Self.longestDuration }

    private let values: [Int]
    private let decoration: TableDecoration
    private let die: Die
    private let blur: Effect

    init(_ settings: SceneSettings, assets: SceneAssets) throws {
        values = settings.dice
        decoration = try TableDecoration(CrapsLayout.all.map(\.props), assets: assets)
        die = try Die(theme: settings.theme, assets: assets)
        blur = try assets.effect("linearMotionBlur")
    }

    func layers(on viewport: Viewport, age: Double) throws -> [Layer] {
        let layout = CrapsLayout.all[viewport.designIndex]
        let side = layout.side
        var shadows: [Layer] = []
        let dice = try Self.rolls.indices.map { index in
            let roll = Self.rolls[index]
            let path = layout.paths[index]
            // The attitude does all the turning, so the streak is in the screen's frame.
            let pose = DiceThrow(
                from: path.start, to: path.end, side: Double(side), rotation: 0, duration: roll.duration
            ).pose(at: age)
            let attitude = DieAttitude(at: age / roll.duration, startYaw: roll.startYaw, restYaw: roll.restYaw)
            let height = Float(pose.height)
            let streak = SIMD2<Float>(pose.streak ?? .zero)

            // A die's centre is higher when it stands on an edge.
            let rise = side / 2 * (attitude.extent(along: [0, 0, 1]) - 1)
            let center = viewport.center + SIMD2(pose.center)
            var layer = try die.layer(showing: values[index], at: attitude, side: side, on: viewport)
            layer.center = viewport.snapped(point: center + Die.projected([0, 0, rise]))
            layer.filters = [.init(try blur.with(["streak": [streak.x, streak.y]]), isEnabled: pose.streak != nil)]

            let ground = center + [0, height] - Die.projected([0, 0, side / 2])
            shadows += die.shadows(at: attitude, side: side, over: ground, height: height)
            return layer
        }
        return decoration.layers(on: viewport) + shadows + dice
    }
}
