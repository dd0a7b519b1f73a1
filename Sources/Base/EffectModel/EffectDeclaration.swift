import Support

/// A `[[stitchable]]` function that SwiftUI could stitch, as the compiler sees it.
package struct EffectDeclaration: Hashable, Sendable, Codable {
    /// One of the function's arguments.
    package struct Argument: Hashable, Sendable, Codable {
        /// What the function seems to use it as.
        package enum Role: Sendable, Codable {
            /// A length or a place: in points, or as a fraction of the view.
            case points, fraction
            /// How far to go from one value to another.
            case blend
            /// Where a loop ends.
            case count
            /// One of a few whole numbers.
            case choice
        }

        /// `argumentN`, after its position, where the source gives none.
        package var name: String
        package var type: ParameterType
        package var place: SourcePlace
        /// The components of its C++ default argument.
        package var defaultValue: [Float]?
        /// False if the function never mentions it.
        package var isUsed: Bool
        package var role: Role?
        /// A value that its comment puts forward.
        package var suggestion: Float?
        /// The range that its comment gives.
        package var suggestedRange: ClosedRange<Float>?
        /// Whether it is data that is taken as a struct, and not as a pointer to `void`.
        package var isStruct = false

        package init(
            name: String, type: ParameterType, place: SourcePlace, defaultValue: [Float]? = nil, isUsed: Bool = true,
            role: Role? = nil, suggestion: Float? = nil
        ) {
            self.name = name
            self.type = type
            self.place = place
            self.defaultValue = defaultValue
            self.isUsed = isUsed
            self.role = role
            self.suggestion = suggestion
        }
    }

    /// Tells apart two targets' effects of one name.
    package struct ID: Hashable, Sendable {
        package let name: String
        package let file: FilePath
    }

    /// With its namespaces, as in `glass::frost`.
    package var name: String
    package var place: SourcePlace
    /// A function that reads as `color` may be a `fill` whose first param is a colour.
    package var kind: EffectKind
    /// All but the position and the layer, so the input colour is among them. A pointer and its count are one.
    package var arguments: [Argument]
    /// What a plugin says of the effect. Nil for a Metal function.
    package var exported: EffectDescription?

    package var id: ID { ID(name: name, file: place.file) }

    /// A warning for each argument that is taken in a way that Apple does not document.
    package var undocumentedArguments: [Diagnostic] {
        arguments.filter(\.isStruct).map {
            let message =
                "'\($0.name)' takes data as a struct, which Apple does not document and some Macs get wrong; "
                + "take 'device const void *' and cast it"
            return Diagnostic(message, at: $0.place, severity: .warning)
        }
    }

    /// The arguments that a Swift call must pass, if it draws the function as this kind.
    package func passedArguments(as kind: EffectKind) -> [Argument] {
        Array(arguments.dropFirst(kind == .color ? 1 : 0))
    }

    package var note: Diagnostic { Diagnostic("'\(name)' is declared here", at: place, severity: .note) }

    package init(name: String, place: SourcePlace, kind: EffectKind, arguments: [Argument]) {
        self.name = name
        self.place = place
        self.kind = kind
        self.arguments = arguments
    }
}
