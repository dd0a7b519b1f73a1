import Support

/// A parsed JSON5 value with its source position, so that errors have a place and edits can keep the comments.
package struct JSON5Node: Hashable, Sendable, Encodable {
    /// The node's content.
    package enum Value: Hashable, Sendable, Encodable {
        case null
        case bool(Bool)
        case number(Double)
        case string(String)
        case array([JSON5Node])
        /// In the order of the file. No two share a key.
        case object([Member])
    }

    /// One key and value of an object.
    package struct Member: Hashable, Sendable, Encodable {
        package var key: String
        package var keyPlace: SourcePlace
        /// The offset of the key's first byte.
        var keyOffset: Int
        package var node: JSON5Node

        private enum CodingKeys: CodingKey { case key, keyPlace, node }
    }

    /// Byte offsets are left out, since they move with every edit above and no finding shows them.
    private enum CodingKeys: CodingKey { case value, place }

    package var value: Value
    package var place: SourcePlace
    /// Its byte range in the file, counting any byte-order mark.
    package var range: Range<Int>
    /// The byte ranges of the comments inside it.
    var comments: [Range<Int>]
}

extension JSON5Node {
    package func string() throws(Diagnostic) -> String {
        guard case .string(let text) = value else { throw unexpected("text in quotes") }
        return text
    }

    func bool() throws(Diagnostic) -> Bool {
        guard case .bool(let truth) = value else { throw unexpected("true or false") }
        return truth
    }

    package func float() throws(Diagnostic) -> Float {
        guard case .number(let number) = value else { throw unexpected("a number") }
        guard Float(number).isFinite else { throw Diagnostic("this number is not finite as a float", at: place) }
        return Float(number)
    }

    /// A lone number reads as a list of one.
    package func floats() throws(Diagnostic) -> [Float] {
        guard case .array(let elements) = value else { return [try float()] }
        return try elements.map { element throws(Diagnostic) in try element.float() }
    }

    package func elements() throws(Diagnostic) -> [JSON5Node] {
        guard case .array(let elements) = value else { throw unexpected("a list in [ ]") }
        return elements
    }

    package func members() throws(Diagnostic) -> [Member] {
        guard case .object(let members) = value else { throw unexpected("an object in { }") }
        return members
    }

    /// One of `choices`, where `noun` says what they are.
    package func choice(of choices: [String], called noun: String) throws(Diagnostic) -> String {
        let text = try string()
        guard choices.contains(text) else { throw Diagnostic(unknown: noun, text, among: choices, at: place) }
        return text
    }

    func choice<Choice: CaseIterable & RawRepresentable<String>>(called noun: String) throws(Diagnostic) -> Choice {
        Choice(rawValue: try choice(of: Choice.allCases.map(\.rawValue), called: noun))!
    }

    /// Throws unless this `version` is 1. `noun` names the file's contents. Check it before the keys, since a later version
    /// may have others.
    package func requireFirstVersion(of noun: String) throws(Diagnostic) {
        if try float() != 1 {
            throw Diagnostic("this StitchFX reads \(noun) of version 1 only; use a newer StitchFX", at: place)
        }
    }

    func unexpected(_ expected: String) -> Diagnostic {
        let found =
            switch value {
            case .null: "null"
            case .bool(let truth): "\(truth)"
            case .number: "a number"
            case .string: "text"
            case .array: "a list"
            case .object: "an object"
            }
        return Diagnostic("expected \(expected), found \(found)", at: place)
    }
}
