import EffectModel
import EffectProject

/// How an effect's `maxSampleOffset` grows for values that its catalog does not cover: in proportion to each one's excess.
/// The generated Swift has the same sum.
struct OffsetGrowth {
    /// One component of a param, with the magnitudes that the catalog's promise covers.
    struct Term {
        let parameter, component: Int
        let low, high: Float
    }

    /// In points. Anything further is off the screen, and a larger layer may not fit a texture.
    static let limit: Float = 1024
    /// The last words of names whose values say when or which way, and not how far.
    private static let unrelated: Set = [
        "angle", "degrees", "direction", "hue", "opacity", "phase", "rotation", "seed", "speed", "time",
    ]

    private let promise: SIMD2<Float>
    private(set) var terms: [Term] = []

    init(of effect: EffectDescription) {
        promise = effect.maxSampleOffset
        for (index, parameter) in effect.parameters.enumerated() where promise != .zero {
            let word = words(inName: parameter.name).last?.lowercased() ?? ""
            guard [.float, .float2, .float3, .float4].contains(parameter.type), !Self.unrelated.contains(word) else {
                continue
            }
            for (component, usual) in parameter.defaultValue.enumerated() {
                let ends = [parameter.minimum?[component] ?? usual, parameter.maximum?[component] ?? usual]
                // Below a positive min, a divisor reaches further.
                let low = max(parameter.minimum?[component] ?? 0, 0)
                terms.append(Term(parameter: index, component: component, low: low, high: ends.map(abs).max()!))
            }
        }
    }

    /// `values` has each param's components.
    func offset(for values: [[Float]]) -> SIMD2<Float> {
        let factor = terms.reduce(Float(1)) { factor, term in
            let size = abs(values[term.parameter][term.component])
            return factor
                * (size > term.high
                    ? (term.high > 0 ? size / term.high : 1 + size) : size < term.low ? term.low / size : 1)
        }
        return pointwiseMax(promise, pointwiseMin(promise * min(factor, 1e6), SIMD2(repeating: Self.limit)))
    }

    /// The generated function, which takes the promise and each term's value, low and high.
    static let function = [
        "/// The promise, grown in proportion to each value that is beyond what the catalog covers.",
        "private nonisolated static func _offset(_ promise: CGSize, _ terms: [(Double, Double, Double)]) -> CGSize {",
        "    var factor = 1.0",
        "    for (value, low, high) in terms {",
        "        let size = abs(value)",
        "        if size > high { factor *= high > 0 ? size / high : 1 + size }",
        "        if size < low { factor *= low / size }",
        "    }",
        "    func grown(_ side: CGFloat) -> CGFloat { max(side, min(side * CGFloat(min(factor, 1e6)), \(limit.shortText))) }",
        "    return CGSize(width: grown(promise.width), height: grown(promise.height))",
        "}",
    ]
}
