import EffectModel
import Support

/// One effect's entry in a catalog. `BoundEffect` checks it against the effect's signature.
package struct CatalogEntry: Sendable, Encodable {
    /// An item of `parameters`. Its values stay as written until the signature gives them a type.
    package struct Parameter: Sendable, Encodable {
        package static let keys = ["name", "default", "min", "max", "step", "guess"]

        package internal(set) var name: String
        package let place: SourcePlace
        /// Whether nobody has chosen its values, so that no finding may rest on them.
        package let isGuess: Bool
        let defaultValue, minimum, maximum, step: JSON5Node?
    }

    /// A member of `bind`.
    struct Binding: Encodable {
        let argument: String
        /// Nil makes the argument a param.
        let uniform: Uniform?
        let place: SourcePlace
    }

    package static let keys = [
        "name", "title", "summary", "kind", "interaction", "maxSampleOffset", "bind", "parameters", "size", "subject",
        "waive", "guess",
    ]

    package let name: String
    package let place: SourcePlace
    package let title: String
    package let summary: String?
    package let kind: EffectKind
    package let interaction: Interaction
    package let maxSampleOffset: SIMD2<Float>?
    package internal(set) var parameters: [Parameter]
    /// The view size in points that checks draw at.
    package let size: SIMD2<Float>?
    package let subject: FilePath?
    /// Whether nobody has looked at it, so that its effect is swept as one without an entry is.
    package let isGuess: Bool
    /// The warnings that are waived, each with its reason.
    package let waivers: [Finding.Code: String]
    /// Where `maxSampleOffset` is, or would go.
    package let offsetPlace: SourcePlace
    let kindPlace: SourcePlace
    var bindings: [Binding]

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
        size = try fields["size"].map(Self.size)
        isGuess = try fields["guess"]?.bool() ?? false
        subject = try fields["subject"]?.picture()
        waivers = Dictionary(uniqueKeysWithValues: try fields["waive"]?.members().map(Self.waiver) ?? [])
        offsetPlace = fields["maxSampleOffset"]?.place ?? place

        var names: Set<String> = []
        if let second = parameters.first(where: { !names.insert($0.name).inserted }) {
            throw Diagnostic("the param '\(second.name)' is listed twice", at: second.place)
        }
    }

    /// Where it names an argument: as a param, or in `bind`.
    package func places(naming argument: String) -> [SourcePlace] {
        parameters.filter { $0.name == argument }.map(\.place)
            + bindings.filter { $0.argument == argument }.map(\.place)
    }

    private static func offset(_ node: JSON5Node) throws -> SIMD2<Float> {
        let numbers = try node.floats()
        guard (1...2).contains(numbers.count), numbers.allSatisfy({ $0 >= 0 }) else {
            throw Diagnostic("maxSampleOffset is [x, y] in points, and neither is negative", at: node.place)
        }
        return SIMD2(numbers[0], numbers[numbers.count - 1])
    }

    private static func size(_ node: JSON5Node) throws -> SIMD2<Float> {
        let numbers = try node.floats()
        guard numbers.count == 2, numbers.allSatisfy({ $0 >= 1 && $0 <= 4096 }) else {
            throw Diagnostic("size is [width, height] in points, each from 1 to 4096", at: node.place)
        }
        return SIMD2(numbers)
    }

    private static func waiver(_ member: JSON5Node.Member) throws -> (Finding.Code, String) {
        guard let code = Finding.Code(rawValue: member.key) else {
            let warnings = Finding.Code.allCases.filter { $0.severity != .error }.map(\.rawValue)
            throw Diagnostic(unknown: "warning", member.key, among: warnings, at: member.keyPlace)
        }
        guard code.severity != .error else {
            throw Diagnostic("'\(member.key)' is an error, and only warnings can be waived", at: member.keyPlace)
        }
        let reason = try member.node.string()
        guard !reason.allSatisfy(\.isWhitespace) else {
            throw Diagnostic("a waiver needs its reason", at: member.node.place)
        }
        return (code, reason)
    }

    private static func parameter(_ node: JSON5Node) throws -> Parameter {
        let fields = try Fields(of: node, keys: Parameter.keys)
        let name = try fields.required("name")
        return Parameter(
            name: try name.string(), place: name.place, isGuess: try fields["guess"]?.bool() ?? false,
            defaultValue: fields["default"], minimum: fields["min"],
            maximum: fields["max"], step: fields["step"])
    }

    private static func binding(_ member: JSON5Node.Member) throws -> Binding {
        let target = try member.node.choice(of: Uniform.allCases.map(\.rawValue) + ["param"], called: "uniform")
        return Binding(argument: member.key, uniform: Uniform(rawValue: target), place: member.keyPlace)
    }
}
