import Support

/// A word, a string or a mark of a `Package.swift`. SwiftSyntax would tie every command to the Swift toolchain.
struct ManifestToken {
    /// What a token is.
    enum Kind {
        case word, mark, string
        /// A string that is computed or escaped.
        case otherString
    }

    let kind: Kind
    let text: String
    let place: SourcePlace

    func isMark(_ marks: String) -> Bool { kind == .mark && marks.contains(text) }

    static func all(in bytes: [UInt8], file: FilePath) -> [ManifestToken] {
        var cursor = TextCursor(bytes, file: file)
        var tokens: [ManifestToken] = []
        while let next = cursor.next {
            let place = cursor.place
            if next.properties.isWhitespace {
                cursor.advance()
            } else if cursor.take("//") {
                _ = cursor.take { $0 != "\n" && $0 != "\r" }
            } else if cursor.take("/*") {
                var depth = 1
                while depth > 0, cursor.next != nil {
                    if cursor.take("/*") {
                        depth += 1
                    } else if cursor.take("*/") {
                        depth -= 1
                    } else {
                        cursor.advance()
                    }
                }
            } else if let quote = ["\"\"\"", "\""].first(where: { cursor.take($0) }) {
                tokens.append(string(closedBy: quote, from: &cursor, at: place))
            } else if next.properties.isIDContinue {
                tokens.append(Self(kind: .word, text: cursor.take(while: \.properties.isIDContinue), place: place))
            } else {
                cursor.advance()
                tokens.append(Self(kind: .mark, text: String(next), place: place))
            }
        }
        return tokens
    }

    private static func string(closedBy quote: String, from cursor: inout TextCursor, at place: SourcePlace) -> Self {
        var text = ""
        var isPlain = quote.count == 1
        while !cursor.take(quote), let scalar = cursor.advance(), scalar != "\n" || quote.count > 1 {
            text.unicodeScalars.append(scalar)
            guard scalar == "\\" else { continue }
            isPlain = false
            cursor.advance()
        }
        return Self(kind: isPlain ? .string : .otherString, text: text, place: place)
    }
}
