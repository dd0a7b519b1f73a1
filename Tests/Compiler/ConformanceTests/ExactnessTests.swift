import ShaderIR
import Support
import TestSupport
import Testing

/// One function of one input has one answer on an engine, and the answers that people compare or cast are exact.
struct ExactnessTests {
    private typealias Example = (a: Float, b: Float, answer: Float)

    /// Checks each expression's examples with operands that are given at run time.
    private func expect(_ table: KeyValuePairs<String, [Example]>, isPortable: Bool) throws {
        let calculators = try Calculator.all(
            for: table.map { .init(expression: $0.key) }, arithmetic: Arithmetic(isPortable: isPortable),
            formulasInEffect: 5, on: Engine.all + [.unknownGPU])
        for calculator in calculators {
            for (index, (expression, examples)) in table.enumerated() {
                let operands = examples.map { Operands($0.a.bitPattern, $0.b.bitPattern) }
                let results = try calculator.results(of: index, for: operands, as: .column).map(Float.init(bitPattern:))
                // Fast maths promises nothing of NaN, in a browser as on a phone.
                let wrong = zip(examples, results).filter {
                    $0.answer != $1 && !($0.answer.isNaN && ($1.isNaN || calculator.engine == .es))
                }
                #expect(wrong.isEmpty, "\(expression) on \(calculator.engine): \(wrong.count) like \(wrong.prefix(3))")
            }
        }
    }

    /// Half a turn as Metal's `M_PI_F` is: Swift's is rounded down.
    private static let pi = Float(Double.pi)

    @Test func aSumThatIsThereToRoundIsNotCancelled() throws {
        try expect(
            ["(a + 12582912.0) - 12582912.0": [(2.3, 0, 2), (-7.5, 0, -8)], "(a + b) - b": [(2.3, 12_582_912, 2)]],
            isPortable: false)
    }

    @Test(arguments: [false, true])
    func wellKnownValuesAreExact(isPortable: Bool) throws {
        let turns = (-19...19).map { (count: Float($0), sign: Float($0.isMultiple(of: 2) ? 1 : -1)) }
        let powers = (-12...12).flatMap { base in
            (0...15).map { Example(Float(base), Float($0), Float(pow(Double(base), Double($0)))) }
        }
        let tens = (-10...10).map { Example(Float($0), 0, Float(pow(10, Double($0)))) }
        let twos = (-126...127).map { Example(Float($0), 0, Float(exp2(Double($0)))) }
        try expect(
            [
                "cos(a)": turns.map { ($0.count * Self.pi, 0, $0.sign) },
                "sin(a)": turns.map { (($0.count + 0.5) * Self.pi, 0, $0.sign) } + [(0, 0, 0)],
                "cospi(a) + sinpi(a + 0.5)": turns.map { ($0.count, 0, 2 * $0.sign) },
                "pow(a, b)": powers.filter { abs($0.answer) <= 0x1p24 } + tens.map { (10, $0.a, $0.answer) }
                    + twos.map { (2, $0.a, $0.answer) } + [(49, 0.5, 7), (0x1p-63, -2, 0x1p126)],
                "exp10(a)": tens, "log10(a)": tens.map { ($0.answer, 0, $0.a) },
                "exp2(a)": twos, "log2(a)": twos.map { ($0.answer, 0, $0.a) },
                "exp(a) + log(b)": [(0, 1, 1)], "atan2(a, b)": [(1, 1, Self.pi / 4), (0, -1, Self.pi), (0, 1, 0)],
                "sqrt(a)": (0...4096).map { (Float($0 * $0), 0, Float($0)) },
            ], isPortable: isPortable)
    }

    /// Goldens of sine hashes rest on these bits.
    @Test func sinesAwayFromAPeakKeepTheirBits() throws {
        let angles = (0..<16000).map { Float($0) * 12.9898 / 64 }
        let calculators = try Calculator.all(
            for: [.init(expression: "sin(a + 0.25)"), .init(expression: "cos(a + 0.25)")],
            arithmetic: Arithmetic(isPortable: true))
        for calculator in calculators {
            let digests = try (0..<2).map { formula in
                try calculator.results(of: formula, for: angles.map { [$0.bitPattern, 0] }, as: .column)
                    .reduce(0) { $0 &* 31 &+ $1 }
            }
            #expect(digests == [0x1c0d_0416, 0x9a5b_4bb7], "on \(calculator.engine)")
        }
    }

    @Test(arguments: [false, true])
    func fmaRoundsOnceAndQuotientsAreMended(isPortable: Bool) throws {
        var random = SeededGenerator(seed: 2)
        func number(_ exponents: ClosedRange<Int>) -> Float {
            Float(
                sign: Bool.random(using: &random) ? .plus : .minus, exponent: .random(in: exponents, using: &random),
                significand: .random(in: 1..<2, using: &random))
        }
        let specials: [Float] = [0, 1, -3, .infinity, .nan, .greatestFiniteMagnitude, 0x1p-100]
        let ordinary = (0..<2000).map { _ in (number(-20...20), number(-20...20)) }
        // Their products lie halfway between two floats, so the smallest addend decides.
        let ties = (0..<200).map { (1 + Float(2 * $0 + 1) * 0x1p-12, Float(1 + 0x1p-12)) }
        let pairs =
            ordinary + ties + (0..<2000).map { _ in (number(-120...127), number(-120...127)) }
            + specials.flatMap { a in specials.map { (a, $0) } }
        func examples(addend: (Float, Float) -> Float) -> [Example] {
            pairs.map { ($0, $1, addend($0, $1).flushed.addingProduct($0, $1).flushed) }
        }
        let whole = (1...60).flatMap { a in (1...60).map { Example(Float(a * $0), Float($0), Float(a)) } }
        try expect(
            [
                "fma(a, b, -(a * b))": examples { -($0 * $1) }, "fma(a, b, b)": examples { $1 },
                "fma(a, b, 0x1p-90)": examples { _, _ in 0x1p-90 },
                "fma(a, b, -0x1p-90)": examples { _, _ in -0x1p-90 },
                "a / b": whole + (isPortable ? ordinary.map { ($0, $1, $0 / $1) } : []),
                "precise::sqrt(a)": ordinary.map { a, _ in (a, 0, a.squareRoot()) },
            ], isPortable: isPortable)
    }

    @Test func preciseGeometryNeitherOverflowsNorVanishes() throws {
        let sizes: [Float] = [1, 0x1p100, 0x1p-100, 0x1p125, 0x1p-126, 0x1p-70]
        let lengths = sizes.map { Example(3 * $0, -4 * $0, 5 * $0) } + [(0, 0, 0), (.infinity, 1, .infinity)]
        try expect(
            [
                "precise::length(float2(a, b))": lengths,
                "precise::distance(float3(a, 0, 1), float3(0, b, 1))": lengths,
                "precise::normalize(float2(a, b)).y": sizes.map { (3 * $0, -4 * $0, -0.8) }
                    + [(0, 0, 0), (.infinity, 5, 0), (5, -.infinity, -1), (.nan, 1, .nan)],
            ], isPortable: true)
    }

    /// The optimiser folds a call with constants, and tabulates one that follows from a loop's counter.
    @Test(arguments: [false, true])
    func foldingAndTabulationGiveWhatAKernelComputes(isPortable: Bool) throws {
        let expressions = [
            "fract(sin(x * 12.9898 + 4.1) * 43758.5453)", "cos(x * 1e5 + 0.3) + tan(x)", "log(x + 0.7) * atan2(x, 2.3)",
            "pow(x * 0.37 + 0.1, x - 20)", "x * 0.1 + 0.7", "pow(1.1, x) + exp(x * 0.31) * exp2(x * -0.17)",
        ]
        let subject = try Fixture("Paper/Folding.h").text()
        let formulas = expressions.map {
            Calculator.Formula(expression: "disagreements([](float x) { return \($0); }, i)")
        }
        let calculators = try Calculator.all(
            for: formulas, calling: subject, arithmetic: Arithmetic(isPortable: isPortable), formulasInEffect: 2)
        for calculator in calculators {
            // Unless it is to be portable, a real GPU raises to powers with an instruction of its own.
            let hasOwnPowers = try calculator.engine == .gpu && !isPortable && !calculator.engine.cutsLoops
            for (index, expression) in expressions.enumerated() where !(hasOwnPowers && expression.hasPrefix("pow")) {
                let results = try calculator.results(of: index, for: (0..<40).map { [$0, 0] }, as: .column)
                #expect(results.allSatisfy { $0 == 0 }, "\(expression) on \(calculator.engine): \(results)")
            }
        }
    }
}
