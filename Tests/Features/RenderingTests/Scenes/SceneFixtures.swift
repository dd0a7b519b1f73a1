import MediaIO
import Rendering
import StitchFXHost
import Synchronization
import TestSupport

/// Draws scenes from the checkout's shaders and artwork.
enum SceneFixtures {
    private static let effects = Mutex<[String: Effect]>([:])
    private static let pictures = Mutex<[String: Picture]>([:])
    private static let renderer = Result { try Renderer() }

    static func artwork(_ name: String) throws -> Picture {
        try pictures.withLock { loaded in
            loaded[name] = try loaded[name] ?? Picture(contentsOfFile: Checkout["Effects/Artwork/\(name).png"])
            return loaded[name]!
        }
    }

    static func effect(_ name: String) throws -> Effect {
        try effects.withLock { loaded in
            loaded[name] = try loaded[name] ?? TestToolchain.effect(inFile: Checkout["Effects/Table/\(name).metal"])
            return loaded[name]!
        }
    }

    static func scene(_ kind: SceneKind, _ values: [SceneParameter: String] = [:]) throws -> Scene {
        var settings = SceneSettings(kind)
        for (parameter, value) in values { try settings.set(parameter, to: value) }
        return try Scene(settings, assets: SceneAssets(effect: effect, picture: artwork))
    }

    static func draw(_ layer: Layer, in frame: Frame) throws -> Picture { try renderer.get().draw(layer, in: frame) }
}

extension Scene {
    func composition(at age: Float, size: SIMD2<Float>, touch: SIMD2<Float>? = nil) throws -> (Layer, Frame) {
        var frame = Frame(size: size)
        frame.touchAge = age
        frame.touch = touch ?? frame.touch
        return try composition(in: frame)
    }

    func picture(at age: Float, size: SIMD2<Float> = [640, 480], touch: SIMD2<Float>? = nil) throws -> Picture {
        let (layer, frame) = try composition(at: age, size: size, touch: touch)
        return try SceneFixtures.draw(layer, in: frame)
    }

    /// The names of the effects that are switched on.
    func activeEffects(at age: Float) throws -> Set<String> {
        func names(in layer: Layer) -> [String] {
            layer.filters.filter(\.isEnabled).map(\.effect.description.name) + layer.sublayers.flatMap(names)
        }
        return Set(names(in: try composition(at: age, size: [640, 480]).0))
    }
}
