/// The formatting conventions of a JSON5 file, detected so that new text matches the old.
struct JSON5Style {
    var lineBreak = "\n"
    var indent = "  "
    var quote: Unicode.Scalar = "\""
    var quotesKeys = true
    var hasTrailingCommas = false
    var isOneLine = false

    /// That of plain JSON.
    init() {}

    init(of document: JSON5Document) {
        let bytes = document.bytes
        let root = document.root
        if let index = bytes.firstIndex(where: \.isLineBreak) {
            lineBreak = bytes[index...].starts(with: "\r\n".utf8) ? "\r\n" : String(Unicode.Scalar(bytes[index]))
        }
        guard let first = try? root.members().first else { return }
        isOneLine = !bytes[root.range].contains(where: \.isLineBreak)
        if first.node.place.line != root.place.line { indent = document.indentation(at: first.node.range.lowerBound) }

        let keyStart = bytes[first.keyOffset]
        quotesKeys = "\"'".utf8.contains(keyStart)
        let nodes = root.descendants
        let starts = nodes.map { bytes[$0.range.lowerBound] } + [keyStart]
        quote = starts.first(where: "\"'".utf8.contains).map(Unicode.Scalar.init) ?? quote
        hasTrailingCommas = nodes.contains(where: document.hasTrailingComma)
    }

    /// The value, after its key if it has one, for a line that starts with `margin`.
    func text(of value: JSON5Literal, key: String? = nil, margin: String) -> String {
        if let key {
            let isPlain = key.first?.isLetter == true && key.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber) }
            return (isPlain && !quotesKeys ? key : quoted(key)) + ": " + text(of: value, margin: margin)
        }
        let inner = margin + indent
        func enclose(_ items: [String], _ opener: String, _ closer: String, padding: String) -> String {
            guard value.isMultiline && !isOneLine else {
                return opener + padding + items.joined(separator: ", ") + padding + closer
            }
            let lines = items.map { lineBreak + inner + $0 }.joined(separator: ",")
            return opener + lines + (hasTrailingCommas ? "," : "") + lineBreak + margin + closer
        }
        switch value {
        case .null: return "null"
        case .bool(let truth): return "\(truth)"
        case .number(let number): return number.shortText
        case .text(let text): return quoted(text)
        case .list(let elements): return enclose(elements.map { text(of: $0, margin: inner) }, "[", "]", padding: "")
        case .object(let members):
            return enclose(members.map { text(of: $0.value, key: $0.key, margin: inner) }, "{", "}", padding: " ")
        }
    }

    private func quoted(_ text: String) -> String {
        let escaped = text.unicodeScalars.map { scalar in
            switch scalar {
            case quote, "\\": "\\\(scalar)"
            case "\n": "\\n"
            case "\0"..<" ", "\u{2028}", "\u{2029}", "\u{fffd}":
                "\\u" + String(0x10000 + scalar.value, radix: 16).dropFirst()
            default: String(scalar)
            }
        }
        return "\(quote)\(escaped.joined())\(quote)"
    }
}
