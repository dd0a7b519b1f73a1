import Support
import TestSupport

/// A Metal expression of `a` and `b`, libm's answer to it in double, and how close an engine must come.
struct MathsFunction: Sendable {
    enum Bound {
        case exact
        case ulps(Double)
        case absolute(Double)
        case relative(Double)
        case finite
    }

    let expression: String
    /// Where `a` and `b` ordinarily lie. Arguments of every size, and special ones, are tried too.
    let range: ClosedRange<Float>
    let answer: @Sendable (Double, Double) -> Double
    let bound: @Sendable (Double, Double) -> Bound
    private(set) var takesTwo = false

    private init(_ name: String, _ reach: Float, _ bound: Bound, _ answer: @escaping @Sendable (Double) -> Double) {
        self.init("\(name)(a)", -reach...reach, answer: { a, _ in answer(a) }, bound: { _, _ in bound })
    }

    private init(
        _ expression: String, _ range: ClosedRange<Float>, takesTwo: Bool = false,
        answer: @escaping @Sendable (Double, Double) -> Double, bound: @escaping @Sendable (Double, Double) -> Bound
    ) {
        (self.expression, self.range, self.takesTwo) = (expression, range, takesTwo)
        (self.answer, self.bound) = (answer, bound)
    }

    static let all = ofOneArgument + ofTwoArguments + withConstants

    private static let ofOneArgument: [MathsFunction] = [
        .init("sin", 10, .absolute(2e-7), sin), .init("cos", 10, .absolute(2e-7), cos),
        .init(
            "tan(a)", -10...10, answer: { a, _ in tan(a) }, bound: { a, _ in abs(tan(a)) > 100 ? .finite : .ulps(6) }),
        .init("asin", 1, .ulps(4), asin), .init("acos", 1, .ulps(4), acos), .init("atan", 5, .ulps(4), atan),
        .init("sinh", 90, .ulps(4), sinh), .init("cosh", 90, .ulps(4), cosh), .init("tanh", 10, .ulps(6), tanh),
        .init("asinh", 5, .ulps(6), asinh), .init("acosh", 5, .ulps(6), acosh), .init("atanh", 1, .ulps(6), atanh),
        .init("exp", 90, .ulps(4), exp), .init("exp2", 130, .ulps(4), exp2),
        .init("exp10", 40, .ulps(4)) { pow(10, $0) },
        .init("log", 4, .ulps(4), log), .init("log2", 4, .ulps(4), log2), .init("log10", 4, .ulps(4), log10),
        .init("rsqrt", 4, .ulps(2)) { 1 / $0.squareRoot() }, .init("sqrt", 4, .exact) { $0.squareRoot() },
        .init("floor", 9, .exact, floor), .init("ceil", 9, .exact, ceil), .init("trunc", 9, .exact, trunc),
        .init("round", 9, .exact, round), .init("rint", 9, .exact, rint),
        // Metal keeps the result below 1. It says nothing of infinities, so they are left out.
        .init(
            "isinf(a) ? 0.0 : fract(a)", -9...9,
            answer: { a, _ in a.isInfinite ? 0 : a.isNaN ? a : min(a - floor(a), Double(Float(1).nextDown)) },
            bound: { _, _ in .exact }),
    ]

    private static let ofTwoArguments: [MathsFunction] = [
        .init("atan2(a, b)", -4...4, takesTwo: true, answer: atan2, bound: { _, _ in .ulps(6) }),
        .init("fmod(a, b)", -20...20, takesTwo: true, answer: fmod, bound: { _, _ in .exact }),
        .init("pow(a, b)", -6...16, takesTwo: true, answer: pow, bound: powerBound),
    ]

    /// A compiler may take another path when it knows an argument.
    private static let withConstants: [MathsFunction] =
        [2, 3, 0.5, -1, 2.2, 32].map { (b: Float) in
            .init(
                "pow(a, \(b))", -2...2, answer: { a, _ in pow(a, Double(b)) },
                bound: { a, _ in powerBound(a, Double(b)) })
        }
        + [1, 6.2831853].map { (b: Float) in
            .init("fmod(a, \(b))", -50...50, answer: { a, _ in fmod(a, Double(b)) }, bound: { _, _ in .exact })
        }

    /// The error grows with the result's exponent.
    private static func powerBound(_ a: Double, _ b: Double) -> Bound {
        let exponent = abs(b * log2(abs(a)))
        return exponent > 64 ? .relative(2e-5) : exponent >= 8 ? .relative(1e-5) : .ulps(16)
    }

    // MARK: Arguments

    private static let specials: [Float] =
        [
            0, .leastNormalMagnitude, 1e-20, Float(0.5).nextDown, 0.5, Float(1).nextDown, 1, Float(1).nextUp, 1.5, 2,
            2.5, 3,
            .pi / 2, .pi, 88.5, 127.75, 1e6, 8_388_607.5, 8_388_609, 2_147_483_648, .greatestFiniteMagnitude, .infinity,
        ].flatMap { [$0, -$0] } + [.nan]

    func arguments() -> [(a: Float, b: Float)] {
        var random = SeededGenerator(seed: 1)
        func ordinary() -> Float { .random(in: range, using: &random) }
        func sized(_ exponents: ClosedRange<Int>) -> Float {
            Float(
                sign: Bool.random(using: &random) ? .plus : .minus, exponent: .random(in: exponents, using: &random),
                significand: .random(in: 1..<2, using: &random))
        }
        var pairs = Self.specials.flatMap { a in (takesTwo ? Self.specials : [0]).map { (a: a, b: $0) } }
        for _ in 0..<500 {
            pairs += [(ordinary(), ordinary()), (ordinary(), ordinary().rounded()), (sized(-4...2), sized(-4...2))]
            pairs += [(sized(3...20), ordinary()), (1 + sized(-23 ... -2), sized(0...24))]
            pairs += [(sized(-126...127), sized(-126...127)), (sized(-126...127), sized(-6...0))]
        }
        return pairs
    }

    /// Nil if `result` is close enough. The sign of a zero is free, and a denormal answer may be flushed.
    ///
    /// Unless it is to be portable, a GPU takes square roots with its own instruction, which does not round correctly.
    func fault(in result: Float, a: Float, b: Float, withOwnRoots: Bool) -> String? {
        let exact = answer(Double(a), Double(b))
        let rounded = Float(exact)
        let bound = withOwnRoots && expression == "sqrt(a)" ? .ulps(2) : bound(Double(a), Double(b))
        if result == rounded || result.isNaN && exact.isNaN || result == 0 && rounded.isSubnormal { return nil }
        let error = abs(Double(result) - exact)
        let ulps = error / Double(rounded.ulp)
        let isClose =
            switch bound {
            case .exact: false
            case .ulps(let limit): ulps <= limit
            case .absolute(let limit): error <= limit
            case .relative(let limit): error / abs(exact) <= limit
            case .finite: result.isFinite
            }
        return isClose
            ? nil : "a = \(a), b = \(b) gives \(result), not \(rounded): \(Float(ulps)) ulps off, past \(bound)"
    }

    func involvesNaN(a: Float, b: Float) -> Bool { a.isNaN || b.isNaN || answer(Double(a), Double(b)).isNaN }
}
