import EffectModel
import EffectProject
import Support

/// A working effect to start from. The templates of one kind draw the same picture in every language.
package struct Template: Sendable {
    /// A language that an effect can be written in.
    package enum Language: String, CaseIterable, Sendable {
        case metal, c, swift

        var kind: FileKind { self == .metal ? .metal : self == .c ? .cEffect : .swiftEffect }
        var title: String { rawValue.prefix(1).uppercased() + rawValue.dropFirst() }
    }

    let name: String
    let kind: EffectKind
    let language: Language

    /// Throws if `name` is no identifier.
    package init(name: String, kind: EffectKind, language: Language) throws {
        try Scaffold.requireIdentifier(name)
        self.name = name
        self.kind = kind
        self.language = language
    }

    package func scaffold(in folder: FilePath) -> Scaffold {
        Scaffold(name: name, folder: folder, language: language, sources: [.init(effect: name, text: source)]) {
            // C and Swift declare their own defaults and ranges, and the catalog's would override later edits to them.
            var draft = EntryDraft(description)
            draft.namesParametersOnly = language != .metal
            try $0.addEntry(draft)
        }
    }

    private var source: String {
        String(decoding: embeddedFiles["Templates/\(kind).\(language).txt"]!, as: UTF8.self).replacing(/__([Nn])ame__/)
        {
            $0.1 == "n" ? name : name.prefix(1).uppercased() + name.dropFirst()
        }
    }

    /// For its catalog entry.
    private var description: EffectDescription {
        func number(_ name: String, _ start: Float, in range: ClosedRange<Float>) -> ParameterDescription {
            var parameter = ParameterDescription(name: name, type: .float, defaultValue: [start])
            parameter.minimum = [range.lowerBound]
            parameter.maximum = [range.upperBound]
            return parameter
        }
        func color(_ name: String, _ components: Float...) -> ParameterDescription {
            ParameterDescription(name: name, type: .color, defaultValue: components + [1])
        }
        let (parameters, reach): ([ParameterDescription], SIMD2<Float>) =
            switch kind {
            case .color: ([number("amount", 0.6, in: 0...1), color("tint", 1, 0.2, 0.6)], .zero)
            case .distortion: ([number("amount", 6, in: 0...12), number("wavelength", 80, in: 20...200)], [12, 0])
            case .layer: ([number("radius", 6, in: 0...12)], [12, 12])
            case .fill:
                (
                    [number("spacing", 60, in: 20...200), color("crest", 1, 0.6, 0.2), color("trough", 0.2, 0, 0.4)],
                    .zero
                )
            }
        var effect = EffectDescription(name: name, kind: kind, parameters: parameters)
        if language == .metal { effect.maxSampleOffset = reach }
        if kind == .fill { effect.interaction = .drag }
        return effect
    }
}
