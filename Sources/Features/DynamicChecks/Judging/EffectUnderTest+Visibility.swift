import EffectModel

extension EffectUnderTest {
    /// A finding for each param that changes no trial.
    func findings(onIdleParametersIn trials: [Trial], among parameters: [ParameterDescription]) throws -> [Finding] {
        guard !lacksPicture else { return [] }
        let name = description.name
        let first = trials[0]
        return try parameters.compactMap { parameter in
            let values = parameter.contrastingValues
            guard let last = values.last, try !trials.contains(where: { try shows(parameter.name, values, in: $0) })
            else { return nil }
            let message =
                "the param '\(parameter.name)' of '\(name)' changes no pixel across its range, at any setting tried; "
                + "use it, remove it, or mend its range"
            let place = signature.declaration.arguments.first { $0.name == parameter.name }?.place
            return finding(.noVisibleEffect, at: place, message, in: first.with(\.values[parameter.name], last))
        }
    }

    private func shows(_ name: String, _ values: [[Float]], in trial: Trial) throws -> Bool {
        try values.dropFirst().contains {
            try picturesDiffer(trial.with(\.values[name], values[0]), trial.with(\.values[name], $0))
        }
    }
}

extension ParameterDescription {
    /// Empty if it has no range. An angle's ends and middle may all look alike, so one value is off centre.
    fileprivate var contrastingValues: [[Float]] {
        if type == .color { return [[0, 0, 0, 0], defaultValue, [1, 1, 1, 1]] }
        guard limits.count == 2, limits[0] != limits[1] else { return [] }
        return [limits[0], defaultValue, value { 0.382 }, limits[1]]
    }
}
