import EffectModel
import StitchFXHost

extension Usage {
    /// `trial` with other guesses: each of the params in `names` changed alone, and then all together. A fault is the effect's own
    /// only if every one of these has it too. Numbers are multiplied by each of `factors`.
    func otherGuesses(
        than trial: Trial, of effect: EffectDescription, varying names: Set<String>, factors: [Float],
        variesTouch: Bool = true
    ) -> [Trial] {
        let open = effect.parameters.filter { names.contains($0.name) }
        func changed(_ parameters: [ParameterDescription], by factor: Float) -> Trial {
            var other = trial
            for parameter in parameters {
                if parameter.type == .data {
                    other.fillsData = true
                } else {
                    other.values[parameter.name] = parameter.guess(times: factor)
                }
            }
            return other
        }
        let others = ([1] + factors).flatMap { factor in
            open.map { changed([$0], by: factor) } + [changed(open, by: factor)]
        }
        // Many apps pass the touch as a fraction of the view.
        let asFraction = trial.with(\.frame.touch, trial.frame.touch / trial.frame.size)
        return (others + (isTouchGuessed && variesTouch && effect.reads.contains(.touch) ? [asFraction] : [])).filter {
            $0 != trial
        }
        .uniqued(by: \.self)
    }
}

extension ParameterDescription {
    /// A factor above 1 makes an array longer too, and leaves colours as they are.
    fileprivate func guess(times factor: Float) -> [Float] {
        let isColor = type == .color || type == .colorArray
        let value = defaultValue.map { isColor ? $0 * min(abs(factor), 1) : min(max($0 * factor, -1e6), 1e6) }
        guard type.isList, factor > 1, !value.isEmpty else { return value }
        // These lengths suit an array of records of most sizes.
        return (0..<(factor < 100 ? 60 : 840) * type.componentCount).map { value[$0 % value.count] }
    }
}
