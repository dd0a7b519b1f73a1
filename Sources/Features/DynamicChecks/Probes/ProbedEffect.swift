import CodeGen
import CompilerDriver
import EffectModel
import MetalFrontEnd
import ShaderIR
import StitchFXHost
import Support

/// An effect built with the sanitizer, to measure what a picture cannot show.
package struct ProbedEffect {
    /// The arithmetic to measure with.
    package enum Variant: Equatable, Sendable {
        /// Every `half` operation rounds, as on a device.
        case exactHalf
        case halfAsFloat
        /// As `halfAsFloat`, with the error that Metal allows `sin` and `cos`.
        case looseTrigonometry
        /// As `exactHalf`, with the first few sites of a hazard spoiled.
        case spoiling(SanitizedShader.Hazard, count: Int)
    }

    /// The error that Metal's fast maths allows between −π and π. Beyond that it promises less.
    private static let trigonometryError: Float = 0x1p-13
    /// The sanitizer's extra param. No argument of the user's can have this name.
    private static let control = ParameterDescription(name: "#variant", type: .float4, defaultValue: [0, 0, 0, 0])

    /// The sanitized build, on which to set params. It yields the sanitizer's words, and no picture.
    package var effect: Effect
    /// Whether it rounds any `half`. If not, `halfAsFloat` is the same as `exactHalf`.
    package var roundsHalves: Bool { metadata.roundsHalves }
    /// Whether it takes a sine or cosine. If not, `looseTrigonometry` is the same as `halfAsFloat`.
    package var usesTrigonometry: Bool { metadata.approximates }
    /// Whether all its loops are sure to end.
    var alwaysEnds: Bool { metadata.alwaysEnds }
    private let metadata: SanitizedShader.Metadata
    private let file: ShaderFile
    private let bound: BoundEffect

    package init(file: ShaderFile, effect bound: BoundEffect) throws {
        let (path, metadata) = try file.sanitizedLibrary(of: bound, control: Self.control, for: .chosen())
        effect = try Plugin(library: path).effects[0]
        self.metadata = metadata
        self.file = file
        self.bound = bound
    }

    /// With `tiles`, it measures only those, as `Renderer.drawWords` lays them out.
    package func measure(
        over input: Picture, in frame: Frame, with renderer: Renderer, as variant: Variant, tiles: [PixelRect]? = nil
    ) throws -> Measurement {
        var effect = effect
        let control: [Float] =
            switch variant {
            case .exactHalf: [1, 0, 0, 0]
            case .halfAsFloat: [0, 0, 0, 0]
            case .looseTrigonometry: [0, Self.trigonometryError, 0, 0]
            case .spoiling(.unsetVariable, let count): [1, 0, Float(count), 0]
            case .spoiling(let hazard, let count): [1, 0, 0, Float(hazard == .largeAngle ? -count : count)]
            }
        try effect.set(Self.control.name, to: control)
        let words = try renderer.drawWords(
            SanitizedShader.Output.allCases.count, of: effect, over: input, in: frame, tiles: tiles)
        let indexPlaces = metadata.indexPlaces.map { $0 ?? bound.signature.declaration.place }
        return Measurement(words, width: try tiles?.first?.width ?? frame.pixelSize().width, indexPlaces: indexPlaces)
    }

    func sites(of hazard: SanitizedShader.Hazard) -> [SanitizedShader.Site] {
        metadata.sites.filter { $0.hazard == hazard }
    }

    /// Where the NaN or infinity that `measure` found at `pixel` came from.
    package func origin(ofNonFiniteAt pixel: SIMD2<Int>, over input: Picture, in frame: Frame, as variant: Variant)
        throws -> NonFiniteOrigin?
    {
        let arithmetic = Arithmetic(halfRounding: variant == .exactHalf ? .everyOperation : .never)
        return try Tracer(file: file, effect: bound, arithmetic: arithmetic)
            .trace(effect, at: pixel, over: input, in: frame).nonFinite
    }
}
