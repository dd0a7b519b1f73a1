import EffectModel
import EffectProject
import StaticChecks

/// One way in which an effect is used: as its catalog allows, or as a Swift call passes its arguments.
struct Usage: Hashable {
    /// With the values and the ranges of this use.
    private(set) var parameters: [ParameterDescription]
    /// The params whose values are guesses. No finding may depend on them.
    private(set) var guessed: Set<String>
    /// The params that the app may give other values than these.
    private(set) var open: Set<String> = []
    /// The params that stand for a uniform, and the uniforms that the call passes as constants.
    private(set) var uniforms: [String: Uniform] = [:]
    private(set) var constants: [Uniform: [Float]] = [:]
    /// The values that the time can take, and whether it is known to come from a clock.
    private(set) var times: ClosedRange<Float> = 0...(.infinity)
    private(set) var isClock = false
    private(set) var size: SIMD2<Float>?
    private(set) var isOpaque: Bool?

    private(set) var isOfCall = false
    /// Whether no catalog says that the touch is in points.
    private(set) var isTouchGuessed = false

    var constantSize: SIMD2<Float>? { (constants[.size] ?? constants[.bounds]).map { SIMD2($0.suffix(2)) } }

    /// An entry's own defaults and ranges, over the views and the times of the effect's `calls`.
    init(of draft: EntryDraft, isWritten: Bool, within calls: [Usage] = []) {
        isTouchGuessed = !isWritten
        isClock = !isWritten
        uniforms = Dictionary(uniqueKeysWithValues: draft.bindings.map { ($0.argument, $0.uniform) })
        parameters = draft.description.parameters
        guessed = draft.guessed.union(parameters.filter { $0.type == .data }.map(\.name))
        size = draft.size
        guard !calls.isEmpty else { return }
        times = calls.map(\.times.lowerBound).min()!...calls.map(\.times.upperBound).max()!
        isClock = calls.allSatisfy(\.isClock)
        isOpaque = calls.allSatisfy { $0.isOpaque == true }
    }

    /// The same, with what `site` passes.
    func called(at site: CallReport.Site, bindings: [(argument: String, uniform: Uniform)]) -> Usage {
        var usage = self
        usage.size = site.view.size ?? size
        usage.isOpaque = site.view.isOpaque
        usage.isClock = false
        usage.isOfCall = true
        for (index, parameter) in parameters.enumerated() where parameter.type.isNumeric {
            usage.parameters[index].range = nil
            usage.parameters[index].step = nil
            usage.guessed.remove(parameter.name)
            if let meaning = site.meanings[parameter.name] {
                usage.uniforms[parameter.name] = meaning.uniform ?? .time
            } else if let written = site.values[parameter.name], written.isShown {
                usage.parameters[index].defaultValue = written.components
                usage.parameters[index].range = written.range
                if !written.isSlider {
                    usage.parameters[index].step = written.range.map { $0.upperBound - $0.lowerBound }
                }
                if !written.isFixed && !written.isSlider { usage.open.insert(parameter.name) }
            } else {
                usage.guessed.insert(parameter.name)
            }
        }
        for (argument, uniform) in bindings {
            guard let written = site.values[argument] else { continue }
            if written.isFixed { usage.constants[uniform] = written.components }
            if uniform == .time, let range = written.range { usage.times = range }
        }
        // Two times of one call share the sweep's, so only what both can be is tried.
        for (_, meaning) in site.meanings.sorted(by: { $0.key < $1.key }) {
            guard case .time(let range) = meaning else { continue }
            usage.times = usage.isClock ? range.clamped(to: usage.times) : range
            usage.isClock = true
        }
        return usage
    }

    /// Whether a trial has none but the first guess for each guessed param, whose range is a guess too.
    func keepsGuesses(_ trial: Trial) -> Bool {
        parameters.allSatisfy {
            !guessed.contains($0.name) || trial.values[$0.name] ?? $0.defaultValue == $0.defaultValue
        }
    }
}

extension ParameterDescription {
    /// The whole value with every component at its min, and at its max, where the param has those.
    var limits: [[Float]] {
        [minimum, maximum].compactMap { limit in limit.map { end in defaultValue.indices.map { end[$0 % end.count] } } }
    }
}
