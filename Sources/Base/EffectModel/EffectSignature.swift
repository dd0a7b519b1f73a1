/// A member of the uniform layout that an argument can be bound to.
package enum Uniform: String, Sendable, Codable, CaseIterable {
    case size, bounds, time, touch, touchAge
}

/// A declaration bound to the uniform layout: where each of its arguments comes from.
package struct EffectSignature: Hashable, Sendable, Codable {
    /// Where one argument's value comes from.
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

    /// The arguments that are bound to uniforms, in the function's order.
    package var bindings: [(argument: String, uniform: Uniform)] {
        zip(declaration.arguments, sources).compactMap { argument, source in
            if case .uniform(let uniform) = source { (argument.name, uniform) } else { nil }
        }
    }

    /// The arguments that are params, in the function's order.
    package var parameters: [EffectDeclaration.Argument] {
        zip(declaration.arguments, sources).compactMap { argument, source in
            if case .parameter = source { argument } else { nil }
        }
    }

    package init(declaration: EffectDeclaration, kind: EffectKind, sources: [Source]) {
        self.declaration = declaration
        self.kind = kind
        self.sources = sources
    }
}
