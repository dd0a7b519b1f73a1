import EffectModel
import Support

/// What a catalog says about one effect. `BoundEffect` holds it against the effect's signature.
package struct CatalogEntry: Sendable {
    /// An item of `parameters`. Its values stay as written until the signature gives them a type.
    package struct Parameter: Sendable {
        package static let keys = ["name", "default", "min", "max", "step"]

        package let name: String
        package let place: SourcePlace
        let defaultValue, minimum, maximum, step: JSON5Node?
    }

    /// A member of `bind`.
    struct Binding {
        let argument: String
        /// Nil makes the argument a param.
        let uniform: Uniform?
        let place: SourcePlace
    }

    package static let keys = [
        "name", "title", "summary", "kind", "interaction", "maxSampleOffset", "bind", "parameters",
    ]

    package let name: String
    package let place: SourcePlace
    package let title: String
    package let summary: String?
    package let kind: EffectKind
    package let interaction: Interaction
    package let maxSampleOffset: SIMD2<Float>?
    package let parameters: [Parameter]
    let kindPlace: SourcePlace
    let bindings: [Binding]

    init(_ node: JSON5Node) throws {
        let fields = try Fields(of: node, keys: Self.keys)
        name = try fields.required("name").string()
        place = try fields.required("name").place
        title = try fields.required("title").string()
        summary = try fields["summary"]?.string()
        kind = try fields.required("kind").choice(called: "kind")
        kindPlace = try fields.required("kind").place
        interaction = try fields["interaction"]?.choice(called: "interaction") ?? .none
        maxSampleOffset = try fields["maxSampleOffset"].map(Self.offset)
        parameters = try fields["parameters"]?.elements().map(Self.parameter) ?? []
        bindings = try fields["bind"]?.members().map(Self.binding) ?? []

        var names: Set<String> = []
        if let second = parameters.first(where: { !names.insert($0.name).inserted }) {
            throw Diagnostic("the param '\(second.name)' is listed twice", at: second.place)
        }
    }

    private static func offset(_ node: JSON5Node) throws -> SIMD2<Float> {
        let numbers = try node.floats()
        guard (1...2).contains(numbers.count), numbers.allSatisfy({ $0 >= 0 }) else {
            throw Diagnostic("maxSampleOffset is [x, y] in points, and neither is negative", at: node.place)
        }
        return SIMD2(numbers[0], numbers[numbers.count - 1])
    }

    private static func parameter(_ node: JSON5Node) throws -> Parameter {
        let fields = try Fields(of: node, keys: Parameter.keys)
        let name = try fields.required("name")
        return Parameter(
            name: try name.string(), place: name.place, defaultValue: fields["default"], minimum: fields["min"],
            maximum: fields["max"], step: fields["step"])
    }

    private static func binding(_ member: JSON5Node.Member) throws -> Binding {
        let target = try member.node.choice(of: Uniform.allCases.map(\.rawValue) + ["param"], called: "uniform")
        return Binding(argument: member.key, uniform: Uniform(rawValue: target), place: member.keyPlace)
    }
}
