import EffectModel

/// What a catalog entry that is yet to be written will say.
package struct EntryDraft: Sendable, Codable {
    /// A member of `bind`.
    package struct Binding: Sendable, Codable {
        package let argument: String
        package let uniform: Uniform
    }

    package var description: EffectDescription
    /// The params to mark as guesses.
    package var guessed: Set<String> = []
    /// Whether to mark the entry itself as one.
    package var isGuess = false
    /// Whether its params have no values, which only a plugin can supply itself.
    package var namesParametersOnly = false
    package var size: SIMD2<Float>?
    /// Those that the arguments' names would not give.
    package private(set) var bindings: [Binding] = []

    package init(_ description: EffectDescription) { self.description = description }

    /// Makes the values defaults, within their params' ranges, and no longer guesses.
    package mutating func choose(_ values: [String: [Float]]) {
        for (index, parameter) in description.parameters.enumerated() {
            description.parameters[index].defaultValue =
                values[parameter.name].map(parameter.clamped) ?? parameter.defaultValue
        }
        guessed.subtract(values.keys)
    }

    package init(_ effect: BoundEffect) {
        description = effect.description
        guessed = effect.guessed
        let byName =
            (try? EffectSignature(binding: effect.signature.declaration, entry: nil))?.bindings.map(\.argument) ?? []
        bindings = effect.signature.bindings.filter { !byName.contains($0.argument) }.map {
            Binding(argument: $0.argument, uniform: $0.uniform)
        }
    }
}
