/// A value in the notation of a catalog, to be written into a JSON5 file or printed.
package enum JSON5Literal: Encodable {
    case null
    case bool(Bool)
    case number(Float)
    case text(String)
    case list([JSON5Literal])
    case object([(key: String, value: JSON5Literal)])

    /// A value that was read, with some of its strings replaced.
    init(_ node: JSON5Node, renaming newNames: [String: String]) {
        switch node.value {
        case .null: self = .null
        case .bool(let truth): self = .bool(truth)
        case .number(let number): self = .number(Float(number))
        case .string(let text): self = .text(newNames[text] ?? text)
        case .array(let elements): self = .list(elements.map { Self($0, renaming: newNames) })
        case .object(let members): self = .object(members.map { ($0.key, Self($0.node, renaming: newNames)) })
        }
    }

    /// Whether it is written with one item a line: a list of objects is, and so is an object that holds one, or could.
    var isMultiline: Bool {
        switch self {
        case .null, .bool, .number, .text: false
        case .list(let elements): elements.contains(where: \.isObject)
        case .object(let members): members.contains { $0.value.isMultiline || $0.key == "parameters" }
        }
    }

    var isObject: Bool { if case .object = self { true } else { false } }

    package var json: String { JSON5Style().text(of: self, margin: "") }

    package func encode(to encoder: any Encoder) throws {
        switch self {
        case .null: try String?.none.encode(to: encoder)
        case .bool(let truth): try truth.encode(to: encoder)
        case .number(let number): try number.encode(to: encoder)
        case .text(let text): try text.encode(to: encoder)
        case .list(let elements): try elements.encode(to: encoder)
        case .object(let members): try Dictionary(uniqueKeysWithValues: members).encode(to: encoder)
        }
    }
}
