import Support

/// A value of an OpenStep property list, the format of `project.pbxproj`. Foundation's reader gives no places.
package enum PropertyList: Equatable, Sendable {
    case text(String)
    case list([PropertyList])
    case dictionary([String: PropertyList], line: Int)

    package init(_ bytes: [UInt8], file: FilePath) throws {
        var reader = PropertyListReader(bytes, file: file)
        self = try reader.document()
    }

    package subscript(key: String) -> PropertyList? {
        if case .dictionary(let members, _) = self { members[key] } else { nil }
    }

    package var text: String? { if case .text(let text) = self { text } else { nil } }
    package var members: [String: PropertyList] { if case .dictionary(let members, _) = self { members } else { [:] } }
    package var texts: [String] { if case .list(let elements) = self { elements.compactMap(\.text) } else { [] } }
    var line: Int? { if case .dictionary(_, let line) = self { line } else { nil } }
}

/// Reads bytes and not characters, since a project may be megabytes long and every command reads it.
private struct PropertyListReader {
    private static let nestingLimit = 32
    private static let punctuation = Array("{}()=;,\"'<>".utf8)

    private let bytes: [UInt8]
    private let file: FilePath
    private var offset: Int
    private var line = 1
    private var lineStart: Int

    init(_ bytes: [UInt8], file: FilePath) {
        self.bytes = bytes
        self.file = file
        offset = bytes.starts(with: "\u{feff}".utf8) ? 3 : 0
        lineStart = offset
    }

    private var next: Unicode.Scalar? { offset < bytes.count ? Unicode.Scalar(bytes[offset]) : nil }
    private var place: SourcePlace { SourcePlace(file: file, line: line, column: offset - lineStart + 1) }

    mutating func document() throws -> PropertyList {
        guard !bytes.contains(0) else { throw Diagnostic("this is not UTF-8 text; save it as UTF-8", at: place) }
        let root = try value(depth: 0)
        try skipTrivia()
        guard next == nil else { throw expected("the end of the file") }
        return root
    }

    private mutating func value(depth: Int) throws -> PropertyList {
        guard depth <= Self.nestingLimit else {
            throw Diagnostic("lists and objects nest more than \(Self.nestingLimit) deep", at: place)
        }
        if try take("{") {
            let start = line
            var members: [String: PropertyList] = [:]
            while try !take("}") {
                let key = try text(or: "a key or '}'")
                guard try take("=") else { throw expected("'=' after '\(key)'") }
                members[key] = try value(depth: depth + 1)
                guard try take(";") else { throw expected("';'") }
            }
            return .dictionary(members, line: start)
        }
        guard try take("(") else { return .text(try text(or: "a value")) }
        var elements: [PropertyList] = []
        while try !take(")") {
            elements.append(try value(depth: depth + 1))
            guard try take(",") || next == ")" else { throw expected("',' or ')'") }
        }
        return .list(elements)
    }

    private mutating func text(or expectation: String) throws -> String {
        if let quote = next, quote == "\"" || quote == "'" { return try quotedText(closedBy: quote) }
        let start = offset
        while offset < bytes.count, bytes[offset].isInWord || isInPlainText { offset += 1 }
        guard offset > start else { throw expected(expectation) }
        return String(decoding: bytes[start..<offset], as: UTF8.self)
    }

    private var isInPlainText: Bool { bytes[offset] > 32 && !Self.punctuation.contains(bytes[offset]) && !isAt("/*") }

    private mutating func quotedText(closedBy quote: Unicode.Scalar) throws -> String {
        let start = (line: line, column: offset - lineStart + 1)
        var text: [UInt8] = []
        advance()
        while let scalar = next {
            advance()
            if scalar == quote { return String(decoding: text, as: UTF8.self) }
            if scalar == "\\" { text += escape() } else { text.append(UInt8(scalar.value)) }
        }
        throw Diagnostic(
            "this text has no closing quote", at: SourcePlace(file: file, line: start.line, column: start.column))
    }

    /// Reads what follows a backslash. `\U` has four digits of UTF-16, so a run of them is decoded together.
    private mutating func escape() -> [UInt8] {
        var units: [UInt16] = []
        while isAt(units.isEmpty ? "U" : "\\U"),
            case let digits = bytes[offset...].dropFirst(units.isEmpty ? 1 : 2).prefix(4),
            let unit = UInt16(String(decoding: digits, as: UTF8.self), radix: 16)
        {
            units.append(unit)
            offset = digits.endIndex
        }
        guard units.isEmpty, let letter = next else { return Array(String(decoding: units, as: UTF16.self).utf8) }
        advance()
        return [letter == "n" ? 10 : letter == "t" ? 9 : letter == "r" ? 13 : UInt8(letter.value)]
    }

    private mutating func take(_ mark: Unicode.Scalar) throws -> Bool {
        try skipTrivia()
        guard next == mark else { return false }
        offset += 1
        return true
    }

    private mutating func skipTrivia() throws {
        while let scalar = next {
            if scalar.value <= 32 {
                advance()
            } else if scalar == "/" && isAt("//") {
                while next != nil && next != "\n" && next != "\r" { advance() }
            } else if scalar == "/" && isAt("/*") {
                guard let end = bytes.offset(of: "*/".utf8, from: offset + 2) else {
                    throw Diagnostic("this comment has no closing '*/'", at: place)
                }
                while offset < end + 2 { advance() }
            } else {
                return
            }
        }
    }

    private mutating func advance() {
        offset += 1
        guard bytes[offset - 1] == UInt8(ascii: "\n") else { return }
        line += 1
        lineStart = offset
    }

    private func isAt(_ text: String) -> Bool { bytes[offset...].starts(with: text.utf8) }

    private func expected(_ what: String) -> Diagnostic {
        if isAt("<<<<<<<") { return Diagnostic("a merge has left a conflict here; resolve it", at: place) }
        return Diagnostic("expected \(what), found \(next.map { "'\($0)'" } ?? "the end of the file")", at: place)
    }
}
