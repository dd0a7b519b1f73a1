import Support

/// An editable JSON5 file that keeps its comments and layout. An edit takes nodes of the current `root`, and then
/// reparses.
struct JSON5Document {
    /// A range of the file, and the bytes that replace it.
    private typealias Splice = (range: Range<Int>, bytes: [UInt8])

    let bytes: [UInt8]
    let root: JSON5Node

    init(_ bytes: [UInt8], file: FilePath) throws {
        self.bytes = bytes
        root = try JSON5Reader.read(bytes, file: file)
    }

    /// Appends to the list at `key`, creating the list if the object lacks it.
    mutating func append(_ value: JSON5Literal, toList key: String, of object: JSON5Node) throws {
        guard let list = object[key] else { return try append(.list([value]), as: key, to: object) }
        try append(value, as: nil, to: list)
    }

    /// Adds an element to a list or, with a key, a member to an object. It goes after any closing comments.
    mutating func append(_ value: JSON5Literal, as key: String?, to container: JSON5Node) throws {
        let style = JSON5Style(of: self)
        let closer = container.range.upperBound - 1
        let contentEnd = bytes[..<closer].lastIndex { !$0.isSpace && !$0.isLineBreak }! + 1
        let closingBreak = bytes[contentEnd..<closer].firstIndex(where: \.isLineBreak)
        let outerMargin = indentation(at: container.range.lowerBound)

        let last = container.children.last
        let startsBelow = last.map { $0.place.line != container.place.line } ?? false
        let expands = last == nil && !style.isOneLine && (key != nil || value.isObject)
        let getsOwnLine = closingBreak != nil || expands
        let margin =
            startsBelow ? indentation(at: last!.range.lowerBound) : outerMargin + (getsOwnLine ? style.indent : "")
        let endsInComma = last == nil ? getsOwnLine && style.hasTrailingCommas : hasTrailingComma(container)

        var text = getsOwnLine ? style.lineBreak + margin : last == nil ? "" : " "
        text += style.text(of: value, key: key, margin: margin) + (endsInComma ? "," : "")
        if expands && closingBreak == nil { text += style.lineBreak + outerMargin }
        let insertionPoint = closingBreak ?? contentEnd
        var splices: [Splice] = [(insertionPoint..<insertionPoint, Array(text.utf8))]
        if let end = last?.range.upperBound, !endsInComma { splices.insert((end..<end, Array(",".utf8)), at: 0) }
        try apply(splices)
    }

    /// A list of the same length, or an object with the same keys, keeps its layout. Otherwise the comments inside the old value go before the new one.
    mutating func replace(_ node: JSON5Node, with value: JSON5Literal) throws {
        try apply(splices(replacing: node, with: value, style: JSON5Style(of: self)))
    }

    /// Replaces an object's member, or adds it.
    mutating func set(_ key: String, of object: JSON5Node, to value: JSON5Literal) throws {
        guard let old = object[key] else { return try append(value, as: key, to: object) }
        try replace(old, with: value)
    }

    /// `key` must be an identifier, and the old one must have no escapes.
    mutating func rename(_ member: JSON5Node.Member, to key: String) throws {
        let start = member.keyOffset + (bytes[member.keyOffset].isInWord ? 0 : 1)
        try apply([(start..<start + member.key.utf8.count, Array(key.utf8))])
    }

    /// The spaces that start the line of a byte.
    func indentation(at offset: Int) -> String {
        let start = bytes[..<offset].lastIndex(where: \.isLineBreak).map { $0 + 1 } ?? 0
        return String(decoding: bytes[start...].prefix(while: \.isSpace), as: UTF8.self)
    }

    func hasTrailingComma(_ container: JSON5Node) -> Bool {
        let tail = (container.children.last ?? container).range.upperBound..<container.range.upperBound
        return tail.contains { offset in
            bytes[offset] == UInt8(ascii: ",") && !container.comments.contains { $0.contains(offset) }
        }
    }

    private func splices(replacing node: JSON5Node, with value: JSON5Literal, style: JSON5Style) -> [Splice] {
        switch (node.value, value) {
        case (.array(let old), .list(let new)) where old.count == new.count:
            return zip(old, new).flatMap { splices(replacing: $0, with: $1, style: style) }
        case (.object(let old), .object(let new)) where old.map(\.key) == new.map(\.key):
            return zip(old, new).flatMap { splices(replacing: $0.node, with: $1.value, style: style) }
        case (.string(let old), .text(let new)) where old == new: return []
        case (.number(let old), .number(let new)) where Float(old) == new: return []
        default:
            let margin = indentation(at: node.range.lowerBound)
            let comments = node.comments.flatMap {
                bytes[$0] + (bytes[$0].starts(with: "//".utf8) ? style.lineBreak + margin : " ").utf8
            }
            return [(node.range, comments + style.text(of: value, margin: margin).utf8)]
        }
    }

    /// Applies the splices, which must be in file order, and reparses.
    private mutating func apply(_ splices: [Splice]) throws {
        var edited = bytes
        for splice in splices.reversed() { edited.replaceSubrange(splice.range, with: splice.bytes) }
        self = try JSON5Document(edited, file: root.place.file)
    }
}

extension JSON5Node {
    subscript(key: String) -> JSON5Node? { try? members().first { $0.key == key }?.node }

    var children: [JSON5Node] {
        switch value {
        case .array(let elements): elements
        case .object(let members): members.map(\.node)
        default: []
        }
    }

    /// The node and everything inside it, in file order.
    var descendants: [JSON5Node] { [self] + children.flatMap(\.descendants) }
}

extension UInt8 {
    var isLineBreak: Bool { self == UInt8(ascii: "\n") || self == UInt8(ascii: "\r") }
    fileprivate var isSpace: Bool { self == UInt8(ascii: " ") || self == UInt8(ascii: "\t") }
}
