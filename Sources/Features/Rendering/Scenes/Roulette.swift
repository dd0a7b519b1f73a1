import StitchFXHost
import StitchFXMotion

/// The roulette scene: a wheel beside its betting layout, or above it in a tall view. When the wheel stops, the dolly
/// (the marker) is set on the winning number.
struct Roulette: TableGame {
    private static let geometry = WheelGeometry(diameter: 360)
    /// The blur starts under the brass ring round the cone, which hides its edge.
    private static let coneRadius: Float = 104
    private static let dollyFallTime = 0.3

    let designSizes = RouletteLayout.all.map(\.size)
    static let longestDuration =
        WheelSpin(to: RouletteWheel.european.pockets[0]).duration + DollyRipple(cellCenter: .zero).duration
    var duration: Double { Self.longestDuration }

    private let wheel: RouletteWheel
    private let spin: WheelSpin
    private let arcBlur, ripple: Effect
    private let bowl, rotor, turret, ball, ballShadow, dolly: Picture
    private let boards: [RouletteBoard: Picture]

    init(_ settings: SceneSettings, assets: SceneAssets) throws {
        wheel = settings.wheel.wheel
        let startAngle = settings.startDegrees.truncatingRemainder(dividingBy: 360) * .pi / 180
        spin = WheelSpin(to: try settings.winningPocket(), from: startAngle)
        arcBlur = try assets.effect("wheelArcBlur")
        ripple = try assets.effect("dollyRipple")
        bowl = try assets.picture("bowl")
        turret = try assets.picture("turret")
        dolly = try assets.picture("dolly")
        ball = try assets.picture("ball")
        ballShadow = try assets.picture("ball-shadow")
        rotor = try assets.picture("rotor-\(settings.wheel.rawValue)")
        boards = try RouletteBoard.allCases.reduce(into: [:]) {
            $0[$1] = try assets.picture("layout-\(settings.wheel.rawValue)-\($1.rawValue)")
        }
    }

    func layers(on viewport: Viewport, age: Double) throws -> [Layer] {
        let layout = RouletteLayout.all[viewport.designIndex]
        let hub = viewport.snapped(point: viewport.center + layout.hub)
        let board = try board(layout.board, on: viewport, at: viewport.center + layout.boardCenter, age: age)
        let wheel = try [rotor(on: viewport, at: hub, age: age), viewport.artworkLayer(turret, at: hub)]
        return try [viewport.artworkLayer(bowl, at: hub)] + board + wheel + [ball(on: viewport, about: hub, age: age)]
    }

    private func rotor(on viewport: Viewport, at hub: SIMD2<Float>, age: Double) throws -> Layer {
        var layer = viewport.artworkLayer(rotor, at: hub)
        layer.rotation = Float(spin.angle(at: age))
        let arc = age < 0 ? nil : ArcBlur.wheel(Self.geometry).angle(forVelocity: spin.velocity(at: age))
        layer.filters = [try blur(arc, about: layer.size / 2, radii: Self.coneRadius...Float(Self.geometry.ringRadius))]
        return layer
    }

    private func ball(on viewport: Viewport, about hub: SIMD2<Float>, age: Double) throws -> Layer {
        let pose = RouletteBall(spin: spin, geometry: Self.geometry).pose(at: age)
        let width = Float(Self.geometry.ballDiameter)
        let radius = Float(pose.radius)
        var layer = viewport.layer(nil, size: [2 * width, 2 * width], at: hub + SIMD2(pose.position))
        var shadow = viewport.layer(ballShadow, size: layer.size, at: layer.size / 2 + [1.5, 2.6])
        shadow.opacity = 0.7
        layer.sublayers = [shadow, viewport.layer(ball, size: [width, width], at: layer.size / 2)]
        let arc = ArcBlur.ball(Self.geometry).angle(forVelocity: pose.velocity)
        layer.filters = [try blur(arc, about: hub - layer.offset, radii: radius - width...radius + width)]
        return layer
    }

    private func blur(_ arc: Double?, about center: SIMD2<Float>, radii: ClosedRange<Float>) throws -> Layer.Filter {
        let effect = try arcBlur.with([
            "center": [center.x, center.y], "angle": [Float(arc ?? 0)], "innerRadius": [radii.lowerBound],
            "outerRadius": [radii.upperBound],
        ])
        return Layer.Filter(effect, isEnabled: arc != nil)
    }

    private func board(_ board: RouletteBoard, on viewport: Viewport, at center: SIMD2<Float>, age: Double) throws
        -> [Layer]
    {
        var layer = viewport.artworkLayer(boards[board]!, width: board.width, at: center)
        let position = board.position(of: spin.pocket.label, for: wheel)
        let wave = DollyRipple(cellCenter: position * SIMD2(layer.size))
        let effect = try ripple.with([
            "amplitude": [Float(wave.amplitude)], "frequency": [Float(wave.frequency)], "decay": [Float(wave.decay)],
            "speed": [Float(wave.speed)],
        ])
        layer.filters = [Layer.Filter(effect, isEnabled: wave.isActive(at: age - spin.duration))]
        layer.touch = SIMD2(wave.origin)
        layer.touchAge = Float(max(age - spin.duration, 0))

        let fall = Float(progress(of: age, from: spin.duration - Self.dollyFallTime, to: spin.duration))
        let height = 1 - fall * fall
        var marker = viewport.artworkLayer(dolly, at: layer.offset + SIMD2(wave.origin) - [0, 16 * height])
        marker.scale = .one * (1 + 0.9 * height)
        marker.opacity = min(2 * fall, 1)
        return [layer, marker]
    }
}
