import EffectModel
import EffectProject
import Rendering
import StitchFXHost
import Support

/// Chooses the trials for one usage of an effect: its inputs, uniforms and params. The choice is deterministic.
struct Sweep {
    /// In seconds: ten minutes in.
    static let lateTime: Float = 600
    /// In seconds. The last is an hour in, with a fraction that a `half` cannot hold.
    private static let elapsedTimes: [Float] = [1, 0, 0.37, 2.6, 13.7, lateTime, 3600.9]
    private static let touchAges: [Float] = [0.35, 0, 0.08, 1.2, 60]
    private static let randomTrialCount = 10

    let usage: Usage
    /// Every param at its default, at an ordinary moment.
    let first: Trial
    /// The uniforms that the effect reads, and that the call does not pass as constants.
    private let varying: Set<Uniform>
    /// For the many trials of params. A promise of reach is measured at every pixel.
    private let coarseScale: Float
    private let times: [Float]
    private let patterns: [TestPattern]

    init(_ usage: Usage, of effect: EffectDescription, size: SIMD2<Float>) {
        self.usage = usage
        varying = Set(
            Uniform.allCases.filter {
                (effect.reads.contains($0) || usage.uniforms.values.contains($0)) && usage.constants[$0] == nil
            })
        patterns = TestPattern.allCases.filter { $0 != .translucent || usage.isOpaque != true }
        // A clock is at zero for one frame at most.
        let forwards = Self.elapsedTimes.filter { $0 != 0 || !usage.isClock }
        let signed =
            (usage.times.upperBound > 0 ? forwards : []) + (usage.times.lowerBound < 0 ? forwards.map { 0 - $0 } : [])
        times = (signed.isEmpty ? [0] : signed).map(usage.times.clamp).uniqued(by: \.self)
        // A constant size says how large the view is, unless it is a unit or a scale.
        var frame = Frame(size: usage.constantSize.flatMap { $0.min() >= 8 && $0.max() <= 2048 ? $0 : nil } ?? size)
        frame.time = usage.constants[.time]?[0] ?? times[0]
        frame.touch = usage.constants[.touch].map { SIMD2($0) } ?? frame.touch
        frame.touchAge = usage.constants[.touchAge]?[0] ?? Self.touchAges[0]
        coarseScale = frame.size.min() >= 200 && (usage.isOfCall || !effect.kind.takesOffset) ? 0.5 : 1
        let numeric = usage.parameters.filter(\.type.isNumeric)
        first = Trial(
            frame: frame, values: Dictionary(numeric.map { ($0.name, $0.defaultValue) }) { one, _ in one },
            uniforms: usage.uniforms)
    }

    /// The simplest come first, so that a finding has the simplest reproduction.
    var trials: [Trial] {
        let varied = (uniformTrials + (limitTrials + randomTrials).map { $0.with(\.frame.scale, coarseScale) })
            .enumerated().map { turn, trial in
                trial.with(\.pattern, patterns[turn % patterns.count])
            }
        return (patterns.map { first.with(\.pattern, $0) } + varied).uniqued(by: \.self)
    }

    /// Only a view with odd sides has a pixel at its very centre.
    var oddSizedTrial: Trial? {
        let size = (first.frame.size / 2).rounded(.up) * 2 - 1
        guard size != first.frame.size, usage.constantSize == nil else { return nil }
        return first.with(\.frame.size, size)
    }

    /// Changes to a trial, coarse before fine, for the hill climb to the furthest sample.
    var perturbations: [(Trial) -> Trial] {
        var perturbations: [(Trial) -> Trial] = usage.parameters.flatMap { parameter in
            parameter.limits.map { end in { $0.with(\.values[parameter.name], end) } }
        }
        for step: Float in [0.5, -0.5, 0.25, -0.25, 0.125, -0.125, 0.0625, -0.0625]
        where !varying.isDisjoint(with: [.time, .touchAge]) {
            perturbations.append { trial in
                var trial = trial
                if varying.contains(.time) { trial.frame.time = usage.times.clamp(trial.frame.time + step) }
                if varying.contains(.touchAge) { trial.frame.touchAge = max(trial.frame.touchAge + step / 2, 0) }
                return trial
            }
        }
        return perturbations
    }

    private var touches: [SIMD2<Float>] {
        let size = first.frame.size
        return [(size / 2).rounded(.down) + 0.5, .zero, SIMD2(size.x, 0), SIMD2(0, size.y), size]
    }

    private var uniformTrials: [Trial] {
        (varying.contains(.time) ? times.dropFirst().map { first.with(\.frame.time, $0) } : [])
            + (varying.contains(.touch) ? touches.map { first.with(\.frame.touch, $0) } : [])
            + (varying.contains(.touchAge) ? Self.touchAges.dropFirst().map { first.with(\.frame.touchAge, $0) } : [])
    }

    /// Each param alone at its min and at its max, and then all at their mins and all at their maxes.
    private var limitTrials: [Trial] {
        let ranged = usage.parameters.filter { !$0.limits.isEmpty }
        var low = first
        var high = first
        for parameter in ranged {
            low.values[parameter.name] = parameter.limits.first
            high.values[parameter.name] = parameter.limits.last
        }
        return ranged.flatMap { one in one.limits.map { first.with(\.values[one.name], $0) } }
            + (ranged.count > 1 ? [low, high] : [])
    }

    /// Combinations of params and uniforms, from a fixed seed.
    private var randomTrials: [Trial] {
        let ranged = usage.parameters.filter { $0.limits.count == 2 }
        guard ranged.count + varying.subtracting([.size, .bounds]).count > (ranged.isEmpty ? 1 : 0) else { return [] }
        var seed: [UInt16] = [0x330e, 0x5717, 0xc4f8]
        func random() -> Float { Float(erand48(&seed)) }
        func pick<Value>(of values: [Value]) -> Value { values[nrand48(&seed) % values.count] }
        return (0..<Self.randomTrialCount).map { _ in
            var trial = first
            if varying.contains(.time) {
                trial.frame.time = usage.times.clamp(pick(of: times) + (random() * 16).rounded() / 8)
            }
            if varying.contains(.touch) { trial.frame.touch = pick(of: touches) }
            if varying.contains(.touchAge) { trial.frame.touchAge = pick(of: Self.touchAges) }
            for parameter in ranged {
                // Faults are likeliest at the limits, so half of the values are one.
                trial.values[parameter.name] = parameter.value { min(max(2 * random() - 0.5, 0), 1) }
            }
            return trial
        }
    }
}

extension ClosedRange<Float> {
    fileprivate func clamp(_ value: Float) -> Float { Swift.min(Swift.max(value, lowerBound), upperBound) }
}

extension ParameterDescription {
    /// A value that a slider could give, with each component some fraction of the way from its min to its max.
    func value(at fraction: () -> Float) -> [Float] {
        zip(limits[0], limits[1]).map { low, high in
            let span = Double(high) - Double(low)
            let fraction = Double(fraction())
            let increment = step.flatMap { Double($0.shortText) } ?? span / 64
            guard fraction < 1, increment > 0 else { return high }
            return min(Float(Double(low) + (span * fraction / increment).rounded() * increment), high)
        }
    }
}
