import Support

/// A declared effect joined with its catalog entry, if it has one.
package struct BoundEffect: Equatable, Sendable {
    /// What the compiler needs.
    package let signature: EffectSignature
    /// What the plugin will say about itself.
    package var description: EffectDescription
    /// A warning for each param that the entry leaves out, and for each of its names that the function no longer has.
    package let mismatches: [Diagnostic]
    /// From such a name to the argument that has taken its place.
    package var renames: [String: String] = [:]
    /// The params whose defaults are guesses, here or in the catalog.
    package var guessed: Set<String> = []
    /// What its entry would have it drawn over, and the defaults of its image params. Each is as `--input` takes it.
    package var subject: FilePath?
    package var pictures: [String: FilePath] = [:]
    /// The `.frame` that its Swift calls agree on.
    package var viewSize: SIMD2<Float>?

    package init(signature: EffectSignature, description: EffectDescription, mismatches: [Diagnostic]) {
        self.signature = signature
        self.description = description
        self.mismatches = mismatches
    }

    package var namedPictures: [FilePath] { [subject].compactMap(\.self) + pictures.values.sorted() }

    /// The same, with params that take any value.
    package var withoutRanges: BoundEffect {
        var effect = self
        effect.description.parameters = description.parameters.map {
            ParameterDescription(name: $0.name, type: $0.type, defaultValue: $0.defaultValue)
        }
        return effect
    }
}
