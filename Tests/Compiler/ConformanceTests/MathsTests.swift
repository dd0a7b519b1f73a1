import ShaderIR
import Testing

struct MathsTests {
    /// A uniform operand costs a draw, so only this many pairs are tried in those forms.
    private static let uniformSampleCount = 150

    @Test(arguments: [false, true])
    func functionsAreCloseToLibmAndAgreeInEveryForm(isPortable: Bool) throws {
        let formulas = MathsFunction.all.map { Calculator.Formula(expression: $0.expression) }
        let calculators = try Calculator.all(
            for: formulas, arithmetic: Arithmetic(isPortable: isPortable), formulasInEffect: 5)
        for (index, function) in MathsFunction.all.enumerated() {
            let arguments = function.arguments()
            let operands = arguments.map { Operands($0.a.bitPattern, $0.b.bitPattern) }
            let everyPair = Array(operands.indices)
            let somePairs = everyPair.filter { $0 < 50 || $0.isMultiple(of: operands.count / Self.uniformSampleCount) }
            var firstEngine: [UInt32]?
            for calculator in calculators {
                let engine = calculator.engine
                let subject = "\(function.expression) on \(engine)"
                let results = try calculator.results(of: index, for: operands, as: .column)
                // Fast maths promises nothing of NaN, in a browser as on a phone.
                let judged = everyPair.filter {
                    engine != .es || !function.involvesNaN(a: arguments[$0].a, b: arguments[$0].b)
                }
                let faults = judged.map { (results[$0], arguments[$0]) }.compactMap {
                    function.fault(
                        in: Float(bitPattern: $0), a: $1.a, b: $1.b, withOwnRoots: engine == .gpu && !isPortable)
                }
                report(faults, "\(subject) is not close to libm")

                func differences(from others: [UInt32], at pairs: [Int]) -> [String] {
                    let isJudged = Set(judged).contains
                    return zip(pairs, others).filter { isJudged($0.0) }.compactMap { pair, bits in
                        let (ours, other) = (Float(bitPattern: results[pair]), Float(bitPattern: bits))
                        let isSame = results[pair] == bits || ours.isNaN && other.isNaN
                        return isSame ? nil : "\(arguments[pair]) gives \(ours) against \(other)"
                    }
                }
                for (form, pairs) in [(Calculator.Form.row, everyPair), (.uniform, somePairs), (.mixed, somePairs)] {
                    let others = try calculator.results(of: index, for: pairs.map { operands[$0] }, as: form)
                    report(differences(from: others, at: pairs), "\(subject) differs from its \(form) form")
                }
                if isPortable, let firstEngine {
                    report(differences(from: firstEngine, at: everyPair), "\(subject) differs from \(Engine.all[0])")
                }
                firstEngine = firstEngine ?? results
            }
        }
    }

    private func report(_ faults: [String], _ headline: String) {
        guard !faults.isEmpty else { return }
        Issue.record("\(headline) for \(faults.count) arguments:\n\(faults.prefix(4).joined(separator: "\n"))")
    }
}
