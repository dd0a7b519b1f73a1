import StitchFXHost
import StitchFXMotion
import Support

/// The squeeze scene: a card lies face down on another, and is bent up until its face shows. Once let go it falls flat,
/// and flips if it was peeled far enough.
struct Squeeze: TableGame {
    /// The scripted peel: a little, a slight retreat, and then far enough to flip.
    private static let peel = AnimatedValue(
        0,
        playing: [
            .curve(to: 0.45, duration: 0.7), .curve(to: 0.4, duration: 0.3), .curve(to: 0.66, duration: 0.8),
            .hold(for: 0.3),
        ])

    private static let cardWidth: Float = 200

    let designSizes = SqueezeLayout.all.map(\.size)
    private static let releaseDuration = CardRelease(from: CardCurl(height: 1, peel: 1)).duration
    static let longestDuration = peel.endTime + releaseDuration
    var duration: Double { releaseAge + Self.releaseDuration }

    private let followsTouch: Bool
    private let decoration: TableDecoration
    private let bend, shade, curlShadow, flipShade: Effect
    private let back, face, otherFace, shadow: Picture

    /// A drag renews the touch for as long as it lasts, so its age is the time since the card was let go.
    private var releaseAge: Double { followsTouch ? 0 : Self.peel.endTime }

    init(_ settings: SceneSettings, assets: SceneAssets) throws {
        followsTouch = settings.followsTouch
        decoration = try TableDecoration(SqueezeLayout.all.map(\.props), assets: assets)
        bend = try assets.effect("cardCurlBend")
        shade = try assets.effect("cardCurlShade")
        curlShadow = try assets.effect("cardCurlShadow")
        flipShade = try assets.effect("cardFlipShade")
        back = try assets.picture("card-back")
        face = try assets.picture("card-nine")
        otherFace = try assets.picture("card-ten")
        shadow = try assets.picture("card-shadow")
    }

    func layers(on viewport: Viewport, age: Double) throws -> [Layer] {
        let center = viewport.center + SqueezeLayout.all[viewport.designIndex].card
        var top = viewport.artworkLayer(back, width: Self.cardWidth, at: center)
        let pulled = Double((top.offset.y + top.size.y - viewport.frame.touch.y) / top.size.y)
        let peel = age < 0 ? 0 : followsTouch ? pulled : Self.peel.value(at: age)
        let held = CardCurl(height: Double(top.size.y), peel: peel)
        let released = age > releaseAge ? CardRelease(from: held).pose(at: age - releaseAge) : nil
        let curl = released?.curl ?? held
        let flipAngle = released?.flipAngle ?? 0
        // The cards slide apart as the top one turns, so that both can be read.
        let spread = Float(1 - cos(flipAngle)) / 2

        var under = viewport.artworkLayer(otherFace, width: Self.cardWidth, at: center + [6 + 19 * spread, 4])
        under.rotation = 0.055 * spread
        under.filters = [try filter(curlShadow, for: curl)]
        let underShadow = cast(by: under, opacity: 0.6, on: viewport)

        top.offset.x -= 22 * spread
        top.rotation = -0.04 * spread
        top.filters = [try filter(bend, for: curl), try filter(shade, for: curl)]
        if released?.showsFace == true { top.picture = face }

        // This shadow ends where the card leaves the table.
        var topShadow = cast(by: top, opacity: 0.45, on: viewport)
        topShadow.scale.y = Float(curl.edge / curl.height)
        topShadow.offset.y -= Float(curl.height - curl.edge) / 2

        let underside = try underside(of: top, curl: curl, on: viewport)
        try turn(&top, over: &topShadow, by: flipAngle)
        return decoration.layers(on: viewport) + [underShadow, under, topShadow, top] + underside
    }

    /// The shadow of a card that lies flat.
    private func cast(by card: Layer, opacity: Float, on viewport: Viewport) -> Layer {
        var layer = viewport.artworkLayer(shadow, width: Self.cardWidth + 40, at: card.center + [2, 3])
        layer.rotation = card.rotation
        layer.opacity = opacity
        return layer
    }

    private func filter(_ effect: Effect, for curl: CardCurl) throws -> Layer.Filter {
        let shaped = try effect.with([
            "height": [Float(curl.height)], "peel": [Float(curl.peel)], "radius": [Float(curl.radius)],
        ])
        // Under a fifth of a point, the curl has settled.
        return Layer.Filter(shaped, isEnabled: curl.peel * curl.height > 0.2)
    }

    /// The part of the card that has come back over itself, and shows its face. There is none short of vertical.
    private func underside(of card: Layer, curl: CardCurl, on viewport: Viewport) throws -> [Layer] {
        let turn = curl.peel * curl.height / curl.radius
        guard turn > .pi / 2 else { return [] }
        // The top of the roll mirrors its bottom, so the same bend fits a face that starts at the free edge.
        var print = Layer(size: card.size, picture: face)
        print.offset = viewport.snapped(point: [0, Float(curl.fold + curl.radius * (.pi - turn))])
        var layer = Layer(size: card.size, sublayers: [print])
        layer.offset = card.offset
        layer.filters = [try filter(bend, for: curl), try filter(shade.with(["stock": [0, 0, 0, 0]]), for: curl)]
        // It is nearer the eye, and so wider. The shade narrows it again at the lip.
        layer.scale.x = 1 + 0.064 * Float(progress(of: turn, from: .pi / 2, to: .pi))
        return [layer]
    }

    /// The card rises towards the eye as it turns, and its shadow slides away from the lamp.
    private func turn(_ card: inout Layer, over shadow: inout Layer, by angle: Double) throws {
        let isTurning = angle > 1e-6 && angle < .pi - 1e-6
        let lit = try flipShade.with(["degrees": [Float(angle * 180 / .pi)]])
        card.filters.append(Layer.Filter(lit, isEnabled: isTurning))
        guard isTurning else { return }
        let (lift, width) = (Float(sin(angle)), Float(abs(cos(angle))))
        card.scale = [max(width, 0.006), 1] * (1 + 0.14 * lift)
        card.offset.y -= 10 * lift
        card.rotation -= 0.07 * lift
        shadow.scale.x = width + 0.3 * lift * lift
        shadow.offset += [26, 22] * lift
        shadow.rotation = card.rotation
        shadow.opacity *= 1 - 0.45 * lift
    }
}
