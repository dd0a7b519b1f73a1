import EffectModel
import EffectProject
import Support
import TestSupport
import Testing

/// Makes a catalog in a random style, and keeps what it should say.
private struct Author {
    var random: SeededGenerator
    var effects: [EffectDescription] = []
    var warmup: [String] = []
    var comments: [String] = []
    private let lineBreak: String
    private var serial = 0

    init(seed: Int) {
        random = SeededGenerator(seed: seed)
        lineBreak = ["\n", "\r\n", "\r"][seed % 3]
    }

    mutating func pick<Item>(_ items: some Collection<Item>) -> Item { items.randomElement(using: &random)! }

    mutating func name() -> String {
        serial += 1
        return pick(["wave", "größe", "a::b"]) + "\(serial)"
    }

    mutating func numbers(for type: ParameterType) -> [Float] {
        if type == .color { return ColorNotation.color(hex: pick(["#ff8800", "#000000", "#12345678"]))! }
        return (0..<(type.isList ? pick(0...4) : type.componentCount)).map { _ in pick([0, -1, 0.1, 250, 1e-7, 3e20]) }
    }

    mutating func parameter() -> ParameterDescription {
        let type = pick([ParameterType.float, .float2, .floatArray, .color])
        return ParameterDescription(name: name(), type: type, defaultValue: numbers(for: type))
    }

    mutating func effect(titled title: String) -> EffectDescription {
        var effect = EffectDescription(
            name: name(), kind: .fill, parameters: (0..<pick(0...2)).map { _ in parameter() })
        effect.title = title
        return effect
    }

    mutating func catalog() -> String {
        effects = (0..<pick(0...2)).map { _ in effect(titled: "// not /* a comment") }
        warmup = effects.map(\.name).filter { _ in pick([true, false]) }
        let entries = effects.map { effect in
            let items = effect.parameters.map { object(["name": quoted($0.name), "default": value(of: $0)]) }
            return object([
                "name": quoted(effect.name), "title": quoted(effect.title!), "kind": quoted("fill"),
                "parameters": optionalList(items),
            ])
        }
        let root = object(["effects": optionalList(entries), "warmup": optionalList(warmup.map { quoted($0) })])
        return pick(["", "\u{feff}"]) + gap() + root + gap()
    }

    private mutating func value(of parameter: ParameterDescription) -> String {
        if parameter.type == .color { return quoted(ColorNotation.hex(of: parameter.defaultValue)[0]) }
        return enclose(parameter.defaultValue.map { "\($0)" }, "[", "]")
    }

    private mutating func gap() -> String {
        guard pick(0..<4) == 0 else {
            return pick(["", " ", "\u{a0}", lineBreak, lineBreak + "\t", " \(lineBreak)  "])
        }
        let words = "<\(comments.count)>" + pick(["", ",", " ]}", " \"it's", " // /*", " "])
        let isBlock = pick([true, false])
        comments.append(isBlock ? "/*\(words)\(pick(["", lineBreak]))*/" : "//\(words)\(lineBreak)")
        return comments.last!
    }

    private mutating func quoted(_ text: String) -> String { pick(["\"\(text)\"", "'\(text)'"]) }

    private mutating func optionalList(_ items: [String]) -> String? {
        items.isEmpty && pick([true, false]) ? nil : enclose(items, "[", "]")
    }

    private mutating func object(_ members: KeyValuePairs<String, String?>) -> String {
        let texts = members.compactMap { key, value in
            value.map { pick([key, quoted(key)]) + gap() + ":" + gap() + $0 }
        }
        return enclose(texts.shuffled(using: &random), "{", "}")
    }

    private mutating func enclose(_ items: [String], _ opener: String, _ closer: String) -> String {
        let comma = items.isEmpty ? "" : pick(["", ","])
        return opener + items.map { gap() + $0 + gap() }.joined(separator: ",") + comma + gap() + closer
    }
}

@Test(arguments: 0..<150) func randomEditsKeepCommentsAndReadBack(seed: Int) throws {
    let folder = try ScratchFolder()
    var author = Author(seed: seed)
    var editor = try CatalogEditor(path: folder.write("catalog.json", author.catalog()))
    withExtendedLifetime(folder) {}

    for _ in 0..<5 {
        let before = editor.bytes
        let index = author.effects.indices.randomElement(using: &author.random)
        switch (author.pick(0..<5), index) {
        case (0, _):
            author.warmup.append(author.name())
            try editor.addToWarmUp(author.warmup.last!)
        case (1, let index?):
            let parameter = author.parameter()
            author.effects[index].parameters.append(parameter)
            try editor.add(parameter, to: author.effects[index].name)
        case (2...3, let index?) where !author.effects[index].parameters.isEmpty:
            let place = author.pick(author.effects[index].parameters.indices)
            let value = author.numbers(for: author.effects[index].parameters[place].type)
            author.effects[index].parameters[place].defaultValue = value
            try editor.setDefault(of: author.effects[index].parameters[place], in: author.effects[index].name)
            continue
        default:
            let effect = author.effect(titled: "\"It's\" \\ a\n\t\0\u{2028} 🎲")
            author.effects.append(effect)
            try editor.addEntry(EntryDraft(effect))
        }
        var rest = editor.bytes.makeIterator()
        let keepsEveryByte = before.allSatisfy { byte in
            while let next = rest.next() { if next == byte { return true } }
            return false
        }
        #expect(keepsEveryByte)
    }

    for comment in author.comments { #expect(editor.bytes.contains(comment.utf8), "\(comment)") }
    let catalog = try Catalog(editor.bytes, file: editor.path)
    #expect(catalog.warmup.map(\.name) == author.warmup)
    #expect(catalog.entries.map(\.name) == author.effects.map(\.name))
    for (entry, effect) in zip(catalog.entries, author.effects) {
        let arguments = effect.parameters.map {
            EffectDeclaration.Argument(name: $0.name, type: $0.type, place: entry.place)
        }
        let declaration = EffectDeclaration(name: effect.name, place: entry.place, kind: .fill, arguments: arguments)
        #expect(try BoundEffect(declaration, entry: entry).description == effect)
    }
}
