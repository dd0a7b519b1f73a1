import EffectModel
import EffectProject
import Support

/// How far from their pixels the samples of a sweep lie, on each axis.
struct Reach {
    /// How many points a sample may lie beyond `maxSampleOffset`.
    static let tolerance: Float = 0.01

    private(set) var distance = SIMD2<Float>.zero
    /// The trial that samples furthest on each axis.
    private(set) var trials: [Trial]

    init(from first: Trial) { trials = [first, first] }

    mutating func add(_ reach: SIMD2<Float>, of trial: Trial) {
        for axis in 0..<2 where reach[axis] > distance[axis] + Self.tolerance / 10 { trials[axis] = trial }
        distance = pointwiseMax(distance, reach)
    }

    /// Searches near the furthest trials, since a sweep seldom hits a wave's peak.
    mutating func hillClimb(by perturbations: [(Trial) -> Trial], measure: (Trial) throws -> SIMD2<Float>?) rethrows {
        var tried = Set(trials)
        for perturb in perturbations {
            for axis in 0..<2 where distance[axis] > Self.tolerance {
                let trial = perturb(trials[axis])
                if tried.insert(trial).inserted, let reach = try measure(trial) { add(reach, of: trial) }
            }
        }
    }

    func isWithin(_ declared: SIMD2<Float>) -> Bool { (distance - declared).max() <= Self.tolerance }

    /// For an offset that does not cover the reach. `remedy` words the offset that would.
    func finding(
        beyond declared: SIMD2<Float>, at place: SourcePlace, by effect: EffectUnderTest, harm: String,
        remedy: (SIMD2<Float>) -> String
    ) -> Finding {
        let excess = distance - declared
        let trial = trials[excess.x >= excess.y ? 0 : 1]
        let shown = (distance * 100).rounded(.toNearestOrEven) / 100
        let needed = declared.replacing(with: distance.offsetToDeclare, where: excess .> Self.tolerance)
        let message =
            "'\(effect.description.name)' samples up to \(shown.x.shortText) pt away in x and \(shown.y.shortText) in y, in a "
            + "\(trial.frame.size.text(joinedBy: "x")) view, but its maxSampleOffset is \(declared.text(joinedBy: " by ")), "
            + "so \(harm); \(remedy(needed))"
        let padding = min(needed.max(), trial.frame.size.max())
        var finding = effect.finding(
            .sampleOffset, at: place, message, in: trial, flags: ["--padding", padding.shortText])
        finding.neededOffset = needed
        return finding
    }
}

extension SIMD2<Float> {
    /// The least whole `maxSampleOffset` that covers this reach.
    package var offsetToDeclare: SIMD2<Float> { pointwiseMax((self - Reach.tolerance).rounded(.up), .zero) + 0 }
}
