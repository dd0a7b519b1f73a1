import Support

/// A JSON5 parser that records source positions, which Foundation's decoder does not.
package struct JSON5Reader {
    private static let nestingLimit = 32
    private var cursor: TextCursor
    /// The byte ranges of the comments so far.
    private var comments: [Range<Int>] = []

    package static func read(_ data: [UInt8], file: FilePath) throws(Diagnostic) -> JSON5Node {
        var reader = JSON5Reader(cursor: TextCursor(data, file: file))
        guard !data.contains(0) else {
            throw Diagnostic("this is not UTF-8 text; save it as UTF-8", at: reader.cursor.place)
        }
        let root = try reader.node(depth: 0)
        try reader.skipTrivia()
        guard reader.cursor.next == nil else { throw reader.expected("the end of the file") }
        return root
    }

    private mutating func node(depth: Int) throws(Diagnostic) -> JSON5Node {
        try skipTrivia()
        let place = cursor.place
        let start = cursor.offset
        let firstComment = comments.count
        guard depth <= Self.nestingLimit else {
            throw Diagnostic("lists and objects nest more than \(Self.nestingLimit) deep", at: place)
        }
        let value: JSON5Node.Value =
            switch cursor.next {
            case "{": .object(try members(depth: depth + 1))
            case "[": .array(try items(until: "]") { reader throws(Diagnostic) in try reader.node(depth: depth + 1) })
            case "\"", "'": .string(try string())
            default: try literal()
            }
        return JSON5Node(
            value: value, place: place, range: start..<cursor.offset, comments: Array(comments[firstComment...]))
    }

    private mutating func items<Item>(
        until closer: String, _ item: (inout Self) throws(Diagnostic) -> Item
    ) throws(Diagnostic) -> [Item] {
        cursor.advance()
        var items: [Item] = []
        while true {
            try skipTrivia()
            if cursor.take(closer) { return items }
            items.append(try item(&self))
            try skipTrivia()
            if cursor.take(closer) { return items }
            guard cursor.take(",") else { throw expected("',' or '\(closer)'") }
        }
    }

    private mutating func members(depth: Int) throws(Diagnostic) -> [JSON5Node.Member] {
        var places: [String: SourcePlace] = [:]
        return try items(until: "}") { reader throws(Diagnostic) in
            let place = reader.cursor.place
            let offset = reader.cursor.offset
            let key = try reader.key()
            if let first = places.updateValue(place, forKey: key) {
                let note = Diagnostic("it is first given here", at: first, severity: .note)
                throw Diagnostic("'\(key)' is given twice", at: place, notes: [note])
            }
            try reader.skipTrivia()
            guard reader.cursor.take(":") else { throw reader.expected("':' after '\(key)'") }
            return JSON5Node.Member(key: key, keyPlace: place, keyOffset: offset, node: try reader.node(depth: depth))
        }
    }

    private mutating func key() throws(Diagnostic) -> String {
        if cursor.next == "\"" || cursor.next == "'" { return try string() }
        guard let first = cursor.next, first.properties.isIDStart || first == "_" || first == "$" else {
            throw expected("a key or '}'")
        }
        return cursor.take { $0.properties.isIDContinue || $0 == "$" }
    }

    private mutating func literal() throws(Diagnostic) -> JSON5Node.Value {
        let place = cursor.place
        let word = cursor.take { $0.properties.isIDContinue || "+-.".unicodeScalars.contains($0) }
        if word.isEmpty { throw expected("a value") }
        if word == "null" { return .null }
        if let truth = Bool(word) { return .bool(truth) }
        if let number = Double(word) { return .number(number) }
        throw Diagnostic("'\(word)' is not a value; text goes in quotes", at: place)
    }

    private mutating func string() throws(Diagnostic) -> String {
        let start = cursor.place
        let quote = cursor.advance()
        var units: [UInt16] = []
        while let scalar = cursor.next, scalar != "\n", scalar != "\r" {
            let place = cursor.place
            cursor.advance()
            if scalar == quote { return String(decoding: units, as: UTF16.self) }
            if scalar == "\u{fffd}" { throw Diagnostic("this is not UTF-8 text; save it as UTF-8", at: place) }
            units += scalar == "\\" ? try escape(at: place) : Array(scalar.utf16)
        }
        throw Diagnostic("this text has no closing quote on its line", at: start)
    }

    /// Reads what follows a backslash. The result is UTF-16, because `\u` writes a character past U+FFFF as a surrogate
    /// pair.
    private mutating func escape(at place: SourcePlace) throws(Diagnostic) -> [UInt16] {
        if ["\r\n", "\r", "\n", "\u{2028}", "\u{2029}"].contains(where: { cursor.take($0) }) { return [] }
        guard let letter = cursor.advance() else { return [] }
        let controls: [Unicode.Scalar: UInt16] = ["0": 0, "b": 8, "t": 9, "n": 10, "v": 11, "f": 12, "r": 13]
        guard letter == "x" || letter == "u" else { return controls[letter].map { [$0] } ?? Array(letter.utf16) }
        let length = letter == "x" ? 2 : 4
        var unit = 0
        for _ in 0..<length {
            guard let digit = cursor.advance().flatMap({ Int(String($0), radix: 16) }) else {
                throw Diagnostic("'\\\(letter)' needs \(length) hexadecimal digits", at: place)
            }
            unit = unit * 16 + digit
        }
        return [UInt16(unit)]
    }

    private mutating func skipTrivia() throws(Diagnostic) {
        while true {
            _ = cursor.take { $0 == " " || !("!"..."~").contains($0) && $0.properties.isWhitespace || $0 == "\u{feff}" }
            let place = cursor.place
            let start = cursor.offset
            if cursor.take("//") {
                _ = cursor.take { $0 != "\n" && $0 != "\r" }
            } else if cursor.take("/*") {
                while !cursor.take("*/") {
                    if cursor.advance() == nil { throw Diagnostic("this comment has no closing '*/'", at: place) }
                }
            } else {
                return
            }
            comments.append(start..<cursor.offset)
        }
    }

    private func expected(_ what: String) -> Diagnostic {
        Diagnostic(
            "expected \(what), found \(cursor.next.map { "'\($0)'" } ?? "the end of the file")", at: cursor.place)
    }
}
