import EffectModel
import StitchFXHost

/// The gallery's effects. The ripple, which rests until it is tapped, has tests of its own.
enum GalleryEffect: String, CaseIterable {
    case liquid, aurora, tokamak, caustics, chromaticAberration, crt, glitch, pixelate, halftone, bokeh, dissolve

    private static let loaded = Dictionary(
        uniqueKeysWithValues: allCases.map { name in (name, Result { try Bundled.effect(at: "Gallery/\(name).metal") })
        }
    )

    var entry: EffectDescription { get throws { try Self.loaded[self]!.get().description } }

    /// The touch is at the centre unless one is given.
    func draw(
        over input: Picture, _ values: [String: Float] = [:], colors: [String: [Float]] = [:], time: Float = 1,
        touch: SIMD2<Float>? = nil, touchAge: Float = 0.5
    ) throws -> Picture {
        var effect = try Self.loaded[self]!.get()
        for (name, value) in values { try effect.set(name, to: value) }
        for (name, color) in colors { try effect.set(name, to: color) }
        var frame = Frame(fitting: input)
        frame.time = time
        frame.touch = touch ?? frame.touch
        frame.touchAge = touchAge
        return try Renderer(threadCount: 1).draw([effect], over: input, in: frame)
    }

    /// Every param at its least, every one at its most, and each alone at either end.
    var extremes: [[String: Float]] {
        get throws {
            let ranged = try entry.parameters.filter { $0.type == .float }
            let ends = [\ParameterDescription.minimum, \.maximum].map { end in
                Dictionary(uniqueKeysWithValues: ranged.map { ($0.name, $0[keyPath: end]![0]) })
            }
            return ends + ends.flatMap { $0.map { [$0.key: $0.value] } }
        }
    }
}
