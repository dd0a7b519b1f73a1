import EffectProject
import Rendering
import StitchFXHost
import Support

/// The `Drawing` of protocol.d.ts: all that the page says of one picture.
struct FrameParameters: Decodable {
    /// An effect and its values.
    struct Step: Decodable {
        let effect: String
        let settings: [String: String]
    }

    private static let largestSide = 4096
    // Far past these two, a scene would scale the touch to infinity, and be marked stale on every page.
    private static let largestScale = 1000
    private static let furthestTouchInPixels = 1_000_000

    let effect: String?
    let size, touch: SIMD2<Float>
    let scale, time, touchAge: Float
    let settings: [String: String]
    let subject: String
    let before: [Step]?
    let padding: Float?

    /// Empty for the subject alone.
    func steps() throws -> [Step] {
        guard before?.count ?? 0 < CatalogChain.stepLimit else {
            throw Diagnostic("a chain has at most \(CatalogChain.stepLimit) steps")
        }
        return effect.map { (before ?? []) + [Step(effect: $0, settings: settings)] } ?? []
    }

    func frame(edge: Frame.Edge) throws -> Frame {
        var frame = Frame(size: size, scale: scale)
        frame.time = time
        frame.touch = touch
        frame.touchAge = touchAge
        frame.edge = edge
        frame.padding = padding ?? 0
        let padded = try frame.regions().padded
        let (width, height) = (padded.width, padded.height)
        guard max(width, height) <= Self.largestSide else {
            throw Diagnostic(
                "a frame of \(width) x \(height) pixels is too large: the limit is \(Self.largestSide) on a side")
        }
        guard scale <= Float(Self.largestScale) else {
            throw Diagnostic("a scale of \(scale) is too large: the limit is \(Self.largestScale)")
        }
        guard max(abs(touch.x), abs(touch.y)) * scale <= Float(Self.furthestTouchInPixels) else {
            throw Diagnostic("the touch is too far from the view: the limit is \(Self.furthestTouchInPixels) pixels")
        }
        return frame
    }

    /// They are checked here, so that the page's mistake is not taken for the scene's failure.
    func settings(of scene: SceneKind) throws -> SceneSettings {
        var checked = SceneSettings(scene)
        for parameter in scene.parameters {
            try settings[parameter.rawValue].map { try checked.set(parameter, to: $0) }
        }
        try checked.validate()
        return checked
    }
}
