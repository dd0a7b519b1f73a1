import EffectModel
import EffectProject

/// One effect's generated function, apart from its output form: its name, arguments and documentation.
struct FactoryFunction {
    let name: SwiftName
    let description: EffectDescription
    /// In the shader's order, without the input colour.
    let arguments: [(name: SwiftName, source: EffectSignature.Source)]

    init(name: SwiftName, effect: BoundEffect) {
        self.name = name
        description = effect.description
        let passed = zip(effect.signature.declaration.arguments, effect.signature.sources).filter { $1 != .inputColor }
        arguments = zip(SwiftName.distinct(for: passed.map(\.0.name)), passed).map { ($0, $1.1) }
    }

    var shaderArguments: [ShaderArgument] {
        arguments.map { ShaderArgument($0.name, from: $0.source, of: description) }
    }

    /// The Metal name, as a string literal.
    var literal: String { description.name.debugDescription }

    var maxSampleOffset: String {
        let offset = description.maxSampleOffset
        return "CGSize(\(ShaderArgument.labelled([offset.x, offset.y], "width", "height")))"
    }

    /// The expression for the offset that the factory's arguments need.
    var neededOffset: [String] {
        let terms = OffsetGrowth(of: description).terms.map { term in
            let argument = arguments.first { $0.source == .parameter(term.parameter) }!
            let members =
                ShaderArgument(argument.name, from: argument.source, of: description).type == "CGSize"
                ? ["width", "height"] : ["x", "y", "z", "w"]
            let isScalar = description.parameters[term.parameter].type == .float
            let value = isScalar ? argument.name.escaped : "Double(\(argument.name.escaped).\(members[term.component]))"
            return "(\(value), \([term.low, term.high].literals))"
        }
        let promise = "MaxSampleOffset.\(name.plain)"
        return terms.isEmpty ? [promise] : terms.listed("ShaderCatalog._offset(\(promise), [", "])")
    }

    /// The doc comment: the catalog's title and summary, then a note on each argument that has one.
    func documentation(notes: [(name: SwiftName, text: String?)]) -> [String] {
        let items = notes.compactMap { name, text in text.map { "  - \(name.plain): \($0)" } }
        let list = items.isEmpty ? nil : (["- Parameters:"] + items).joined(separator: "\n")
        return docComment([description.title ?? description.name, description.summary, list].compactMap(\.self))
    }
}

extension ParameterDescription {
    /// The range as a sentence, such as "From 0 to 8."
    var rangeNote: String? {
        let text = { (limit: [Float]) in Set(limit).count == 1 ? limit[0].shortText : "(\(limit.literals))" }
        return switch (minimum.map(text), maximum.map(text)) {
        case (let low?, let high?): "From \(low) to \(high)."
        case (let low?, nil): "At least \(low)."
        case (nil, let high?): "At most \(high)."
        case (nil, nil): nil
        }
    }
}
