/// A member of the uniform layout that an argument can be bound to.
package enum Uniform: String, Sendable, Codable, CaseIterable {
    case size, bounds, time, touch, touchAge
}

/// A declaration bound to the uniform layout: where each of its arguments comes from.
package struct EffectSignature: Hashable, Sendable, Codable {
    package enum Source: Hashable, Sendable, Codable {
        case inputColor
        case uniform(Uniform)
        /// An index into the layout's `params`.
        case parameter(Int)
    }

    package var declaration: EffectDeclaration
    package var kind: EffectKind
    /// One for each of the declaration's arguments.
    package var sources: [Source]

    package init(declaration: EffectDeclaration, kind: EffectKind, sources: [Source]) {
        self.declaration = declaration
        self.kind = kind
        self.sources = sources
    }
}
