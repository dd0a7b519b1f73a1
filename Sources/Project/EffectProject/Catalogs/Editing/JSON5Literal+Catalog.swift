import EffectModel
import Support

/// Conversions from effects and params to a catalog's notation.
extension JSON5Literal {
    init(entry draft: EntryDraft) {
        let effect = draft.description
        let offset = effect.maxSampleOffset
        self.init(members: [
            "name": .text(effect.name),
            "title": .text(effect.title ?? Self.title(from: effect.name)),
            "summary": effect.summary.map(Self.text),
            "kind": .text(effect.kind.rawValue),
            "interaction": effect.interaction == .none ? nil : .text(effect.interaction.rawValue),
            "maxSampleOffset": offset == .zero ? nil : .list([.number(offset.x), .number(offset.y)]),
            "guess": draft.isGuess ? .bool(true) : nil,
            "size": draft.size.map { .numbers([$0.x, $0.y]) },
            "bind": draft.bindings.isEmpty
                ? nil : .object(draft.bindings.map { ($0.argument, .text($0.uniform.rawValue)) }),
            "parameters": .list(
                effect.parameters.map {
                    draft.namesParametersOnly
                        ? .object([("name", .text($0.name))]) : Self(item: $0, isGuess: draft.guessed.contains($0.name))
                }),
        ])
    }

    init(item parameter: ParameterDescription, isGuess: Bool) {
        let limit = { (numbers: [Float]) in Self.numbers(Set(numbers).count == 1 ? [numbers[0]] : numbers) }
        self.init(members: [
            "name": .text(parameter.name),
            "default": Self(defaultOf: parameter) { .color($0, replacing: nil) },
            "min": parameter.minimum.map(limit),
            "max": parameter.maximum.map(limit),
            "step": parameter.step.map(Self.number),
            "guess": isGuess ? .bool(true) : nil,
        ])
    }

    /// The default, with each colour as `color` writes it. That is in hexadecimal unless it is given.
    package init(defaultOf parameter: ParameterDescription, color: ([Float]) -> Self = hex) {
        let components = parameter.defaultValue
        switch parameter.type {
        case .float, .float2, .float3, .float4: self = .numbers(components)
        case .floatArray: self = .list(components.map(Self.number))
        case .color: self = color(components)
        case .colorArray: self = .list(ColorNotation.colors(in: components).map(color))
        case .data, .image: self = .null
        }
    }

    /// For the catalog at `catalog`.
    init(_ value: ParameterValue, of parameter: ParameterDescription, replacing old: JSON5Node?, in catalog: FilePath) {
        switch value {
        case .file(let path): self.init(picture: path, in: catalog)
        case .numbers(let numbers):
            var changed = parameter
            changed.defaultValue = numbers
            let oldColor = parameter.type == .colorArray ? old?.children.first : old
            self.init(defaultOf: changed) { .color($0, replacing: oldColor) }
        }
    }

    private init(members: KeyValuePairs<String, JSON5Literal?>) {
        self = .object(members.compactMap { key, value in value.map { (key, $0) } })
    }

    package static func hex(_ color: [Float]) -> Self { ColorNotation.hex(of: color).first.map(text) ?? .null }

    /// A lone number is written without brackets.
    package static func numbers(_ numbers: [Float]) -> Self {
        numbers.count == 1 ? .number(numbers[0]) : .list(numbers.map(number))
    }

    /// Writes a colour in hexadecimal, unless that would change it or the old value is a list of numbers.
    private static func color(_ components: [Float], replacing old: JSON5Node?) -> Self {
        guard let hex = ColorNotation.hex(of: components).first else { return .null }
        let oldCount = try? old?.elements().count
        let isExact = zip(ColorNotation.color(hex: hex) ?? [], components).allSatisfy { abs($0 - $1) < 1e-5 }
        if isExact && oldCount == nil { return .text(hex) }
        let straight = ColorNotation.straight(components)
        return .numbers(straight[3] == 1 && oldCount == 3 ? straight.dropLast() : straight)
    }

    /// `glass::frostedPane` gives "Glass frosted pane". Initials stay capitals.
    static func title(from name: String) -> String {
        let title = words(inName: name).map { $0.count > 1 && $0 == $0.uppercased() ? $0 : $0.lowercased() }
            .joined(separator: " ")
        return title.isEmpty ? name : title.prefix(1).uppercased() + title.dropFirst()
    }
}
