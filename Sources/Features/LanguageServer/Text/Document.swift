import Support

import struct FoundationEssentials.URL

/// What a position's `character` counts.
package enum PositionEncoding: String, Sendable {
    case utf8 = "utf-8"
    case utf16 = "utf-16"

    /// How many units a byte of UTF-8 adds.
    fileprivate func width(of byte: UInt8) -> Int {
        self == .utf8 ? 1 : UTF8.isContinuation(byte) ? 0 : byte >= 0xf0 ? 2 : 1
    }
}

/// One version of a file's text. Inside the server, a place in it is an offset in bytes.
package struct Document: Sendable {
    private static let byteOrderMark: [UInt8] = [0xef, 0xbb, 0xbf]

    /// Canonical.
    let path: FilePath
    let uri: String
    /// The editor's. Nil for text from the disk.
    let version: Int?
    let bytes: [UInt8]
    private let lineStarts: [Int]
    /// What to add to a column of the first line. Clang counts a byte-order mark, and our other readers do not.
    private let firstLineShift: Int

    /// Without a `version`, a byte-order mark is dropped, as an editor would drop it.
    package init(_ text: some Collection<UInt8>, at path: FilePath, uri: String? = nil, version: Int? = nil) {
        self.path = path.canonical
        self.uri = uri ?? path.uri
        self.version = version
        let mark = text.starts(with: Self.byteOrderMark) ? Self.byteOrderMark.count : 0
        let bytes = Array(text.dropFirst(version == nil ? mark : 0))
        self.bytes = bytes
        firstLineShift = (version == nil ? 0 : mark) - (path.isMetalOrHeader ? mark : 0)
        lineStarts =
            [0]
            + bytes.indices.filter { index in
                bytes[index] == .lineFeed || bytes[index] == .carriageReturn && bytes[(index + 1)...].first != .lineFeed
            }.map { $0 + 1 }
    }

    var text: String { self[bytes.indices] }
    subscript(range: Range<Int>) -> String { String(decoding: bytes[range], as: UTF8.self) }

    /// What ends its first line.
    var lineEnding: String { lineStarts.count > 1 ? self[range(ofLine: 0).upperBound..<lineStarts[1]] : "\n" }

    // MARK: Lines, from 0

    func line(at offset: Int) -> Int {
        var lines = lineStarts.indices
        while lines.count > 1 {
            let middle = lines.lowerBound + lines.count / 2
            lines = lineStarts[middle] <= offset ? middle..<lines.upperBound : lines.lowerBound..<middle
        }
        return lines.lowerBound
    }

    /// Without its ending. It is empty, at the end of the text, for a line past the last.
    func range(ofLine line: Int) -> Range<Int> {
        guard line < lineStarts.count else { return bytes.count..<bytes.count }
        let rest = bytes[lineStarts[max(line, 0)]...]
        return rest.startIndex..<(rest.firstIndex { $0 == .lineFeed || $0 == .carriageReturn } ?? rest.endIndex)
    }

    // MARK: Words

    /// The identifier that the offset is in or just after. It is empty if there is none.
    func word(at offset: Int) -> Range<Int> {
        let start = bytes[..<offset].lastIndex { !$0.isInWord }.map { $0 + 1 } ?? 0
        return start..<(bytes[offset...].firstIndex { !$0.isInWord } ?? bytes.count)
    }

    /// Wherever it stands whole.
    func ranges(ofWord word: String) -> [Range<Int>] {
        guard !word.isEmpty else { return [] }
        return sequence(first: -1) { bytes.offset(of: word.utf8, from: $0 + 1) }.dropFirst().map {
            $0..<($0 + word.utf8.count)
        }
        .filter { bytes[..<$0.lowerBound].last?.isInWord != true && bytes[$0.upperBound...].first?.isInWord != true }
    }

    // MARK: Places and positions

    package func offset(of place: SourcePlace) -> Int {
        let line = range(ofLine: (place.line ?? 1) - 1)
        let column = (place.column ?? 1) - 1 + (line.lowerBound == 0 ? firstLineShift : 0)
        return min(line.lowerBound + max(column, 0), line.upperBound)
    }

    /// What to underline for a finding: the word or the string at its column, or else its line.
    func extent(of place: SourcePlace) -> Range<Int> {
        let line = range(ofLine: (place.line ?? 1) - 1)
        guard place.column != nil else { return bytes[line].drop(while: \.isBlank).indices }
        let start = offset(of: place)
        guard start < line.upperBound else { return start..<start }
        let rest = bytes[(start + 1)..<line.upperBound]
        if bytes[start] == .quote, let closing = rest.firstIndex(of: .quote) { return start..<(closing + 1) }
        return
            start..<(bytes[start].isInWord || bytes[start] == .dot
            ? rest.prefix(while: \.isInWord).endIndex : start + 1)
    }

    /// A position past the end of its line is at that end, and one inside a character is at its start.
    package func offset(of position: JSON, in encoding: PositionEncoding) throws -> Int {
        guard let number = position["line"].integer, var left = position["character"].integer, number >= 0, left >= 0
        else {
            throw ResponseError(.invalidParams, "a position needs a line and a character")
        }
        let line = range(ofLine: number)
        var start = line.lowerBound
        for offset in line {
            if !UTF8.isContinuation(bytes[offset]) { start = offset }
            left -= encoding.width(of: bytes[offset])
            if left < 0 { return start }
        }
        return line.upperBound
    }

    func offsets(of range: JSON, in encoding: PositionEncoding) throws -> Range<Int> {
        let start = try offset(of: range["start"], in: encoding)
        return try start..<max(start, offset(of: range["end"], in: encoding))
    }

    package func position(at offset: Int, in encoding: PositionEncoding) -> JSON {
        let line = line(at: offset)
        let character = bytes[lineStarts[line]..<offset].reduce(0) { $0 + encoding.width(of: $1) }
        return ["line": .integer(line), "character": .integer(character)]
    }

    func range(_ offsets: Range<Int>, in encoding: PositionEncoding) -> JSON {
        [
            "start": position(at: offsets.lowerBound, in: encoding),
            "end": position(at: offsets.upperBound, in: encoding),
        ]
    }
}

extension FilePath {
    /// Nil unless it is a file of this machine.
    init?(uri: JSON) {
        guard let url = uri.string.flatMap({ URL(string: $0) }), url.isFileURL,
            [nil, "", "localhost"].contains(url.host()),
            case let path = url.path(percentEncoded: false), path.hasPrefix("/")
        else { return nil }
        self = FilePath(path).normalized
    }

    var uri: String {
        URL(filePath: (string.contains("..") ? canonical : absolute).string, directoryHint: .notDirectory)
            .absoluteString
    }

    /// A header may have any name.
    var isMetalOrHeader: Bool { kind == .metal || kind == nil && pathExtension != "json" }
}

extension UInt8 {
    static var lineFeed: UInt8 { UInt8(ascii: "\n") }
    static var carriageReturn: UInt8 { UInt8(ascii: "\r") }
    static var quote: UInt8 { UInt8(ascii: "\"") }
    static var dot: UInt8 { UInt8(ascii: ".") }

    var isBlank: Bool { self == UInt8(ascii: " ") || self == UInt8(ascii: "\t") }
}
