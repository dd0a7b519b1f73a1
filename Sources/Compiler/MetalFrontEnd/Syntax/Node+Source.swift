import Support

/// What the dump leaves out is read from the text that a node was made from.
extension Node {
    var source: SourceBuffer? { place.map { unit.sources[$0.file] } }

    /// Its bytes, unless a macro gave its first or last token.
    var sourceRange: Range<Int>? {
        guard let start, let end, !start.isInMacro, !end.isInMacro, start.offset <= end.offset else { return nil }
        return start.offset..<end.offset + end.length
    }

    /// The bytes of a declaration that come before its name. Nil if a macro gave the name.
    var specifierRange: Range<Int>? {
        guard let start, let nameToken, !nameToken.isInMacro, start.offset <= nameToken.offset else { return nil }
        return start.offset..<nameToken.offset
    }

    var specifierText: String? { specifierRange.flatMap { source?.text(from: $0.lowerBound, to: $0.upperBound) } }

    var specifiers: [(text: String, range: Range<Int>)] {
        specifierRange.flatMap { source?.words(from: $0.lowerBound, to: $0.upperBound) } ?? []
    }

    /// Whether a place is on one of this node's lines.
    func spans(_ other: SourcePlace?) -> Bool {
        guard let first = start?.line, let last = end?.line, let line = other?.line else { return false }
        return place?.file == other?.file && first <= line && line <= last
    }

    /// Replaces the first of a declaration's specifiers that is `word`, and the space after it.
    func fixIts(replacingSpecifier word: String, with text: String) -> [FixIt] {
        guard let source, let range = specifiers.first(where: { $0.text == word })?.range else { return [] }
        let spaces = source.bytes.dropFirst(range.upperBound).prefix { $0 == UInt8(ascii: " ") }.count
        return [source.fixIt(replacing: range.lowerBound..<range.upperBound + (text.isEmpty ? spaces : 0), with: text)]
    }

    func fixIts(addingSpecifier word: String) -> [FixIt] {
        guard let source, let range = specifierRange else { return [] }
        return [source.fixIt(inserting: word + " ", at: range.lowerBound)]
    }

    func fixIts(wrappingIn function: String) -> [FixIt] {
        sourceRange.flatMap { source?.fixIts(wrapping: $0, in: function) } ?? []
    }
}
