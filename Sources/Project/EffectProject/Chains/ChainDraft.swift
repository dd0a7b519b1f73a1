import EffectModel
import Support

/// What a catalog's chain that is yet to be written will say.
package struct ChainDraft: Sendable, Codable {
    /// A value, with the param that gives its notation.
    package struct Setting: Sendable, Codable {
        package let parameter: ParameterDescription
        let value: ParameterValue

        package init(of parameter: ParameterDescription, to value: ParameterValue) {
            self.parameter = parameter
            self.value = value
        }
    }

    package let name: String
    package var subject: FilePath?
    package var shared: [Setting] = []
    package var effects: [String] = []
    /// For each of `effects`.
    package var settings: [[Setting]] = []

    package init(name: String) { self.name = name }

    /// The members that hold its effects and values, which a later save replaces.
    func contents(in catalog: FilePath) -> [(key: String, value: JSON5Literal)] {
        func object(_ settings: [Setting]) -> JSON5Literal {
            .object(
                settings.map {
                    ($0.parameter.name, JSON5Literal($0.value, of: $0.parameter, replacing: nil, in: catalog))
                })
        }
        let steps = zip(effects, settings).map { effect, settings in
            JSON5Literal.object([("effect", .text(effect))] + (settings.isEmpty ? [] : [("set", object(settings))]))
        }
        return (subject.map { [("subject", JSON5Literal(picture: $0, in: catalog))] } ?? [])
            + [("set", object(shared)), ("steps", .list(steps))]
    }
}
