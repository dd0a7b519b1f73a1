import StitchFXHost

/// The effects in `Effects/Table`, and a short way to draw them.
enum TableEffect: String, CaseIterable {
    case feltSurface, dieMaterial, cardCurlBend, cardCurlShade, cardCurlShadow, cardFlipShade
    case wheelArcBlur, dollyRipple, linearMotionBlur

    typealias Values = [String: [Float]]

    private static let loaded = Dictionary(
        uniqueKeysWithValues: allCases.map { name in (name, Result { try Bundled.effect(at: "Table/\(name).metal") }) })

    func effect(_ values: Values = [:]) throws -> Effect {
        var effect = try Self.loaded[self]!.get()
        for (name, value) in values { try effect.set(name, to: value) }
        return effect
    }

    /// Touches the centre, and repeats the input's edge.
    func draw(over input: Picture, _ values: Values = [:], scale: Float = 1, age: Float = 0.5) throws -> Picture {
        var frame = Frame(fitting: input, scale: scale)
        frame.time = 1
        frame.touchAge = age
        frame.edge = .clamp
        return try Renderer(threadCount: 1).draw([effect(values)], over: input, in: frame)
    }

    /// An opaque colour param, from `0xrrggbb`.
    static func color(_ code: Int) -> [Float] { [16, 8, 0].map { Float(code >> $0 & 255) / 255 } + [1] }
}
