import LanguageServer
import Support
import TestSupport
import Testing

struct DocumentTests {
    private static let characters: [Unicode.Scalar] = ["a", "_", " ", "\t", "é", "\u{301}", "語", "\u{2028}", "😀"]

    private static func position(_ line: Int, _ character: Int) -> JSON {
        ["line": .integer(line), "character": .integer(character)]
    }

    /// The text is built a character at a time, so each one's position is known without reading it back.
    @Test(arguments: [PositionEncoding.utf8, .utf16]) func positionsAndOffsetsAgree(encoding: PositionEncoding) throws {
        for seed in 0..<200 {
            var random = SeededGenerator(seed: seed)
            var bytes: [UInt8] = []
            var known: [(offset: Int, position: JSON)] = []
            var clamped: [(offset: Int, position: JSON)] = []
            let lineCount = Int.random(in: 1...6, using: &random)
            for line in 0..<lineCount {
                var column = 0
                // After a carriage return, an empty line's line feed would join it.
                for _ in 0..<Int.random(in: (bytes.last == 13 ? 1 : 0)...8, using: &random) {
                    let character = Self.characters.randomElement(using: &random)!
                    let width = encoding == .utf8 ? character.utf8.count : character.utf16.count
                    known.append((bytes.count, Self.position(line, column)))
                    clamped.append((bytes.count, Self.position(line, column + width - 1)))
                    bytes += character.utf8
                    column += width
                }
                known.append((bytes.count, Self.position(line, column)))
                clamped.append((bytes.count, Self.position(line, column + 3)))
                if line < lineCount - 1 { bytes += ["\n", "\r\n", "\r"].randomElement(using: &random)!.utf8 }
            }
            clamped.append((bytes.count, Self.position(lineCount, 0)))

            let document = Document(bytes, at: "/A.metal", version: 1)
            for (offset, position) in known {
                #expect(document.position(at: offset, in: encoding) == position, "seed \(seed)")
            }
            for (offset, position) in known + clamped {
                #expect(try document.offset(of: position, in: encoding) == offset, "seed \(seed)")
            }
        }
    }

    @Test(arguments: [JSON.null, ["line": 0], position(-1, 0), position(0, -1), ["line": "0", "character": 0]])
    func refusesAMalformedPosition(position: JSON) {
        let error = #expect(throws: ResponseError.self) {
            try Document("a".utf8, at: "/A.metal").offset(of: position, in: .utf16)
        }
        #expect(error?.code == .invalidParams)
    }

    /// Clang's columns count the mark, and the catalog reader's do not. Only an editor's text keeps it.
    @Test(arguments: [("/A.metal", 6), ("/catalog.json", 3)], [(nil, 2), (1, 5)] as [(Int?, Int)])
    func aColumnAfterAByteOrderMarkFindsItsCharacter(
        file: (path: String, column: Int), text: (version: Int?, offset: Int)
    ) {
        let document = Document("\u{feff}a b".utf8, at: FilePath(file.path), version: text.version)
        let place = SourcePlace(file: FilePath(file.path), line: 1, column: file.column)
        #expect(document.offset(of: place) == text.offset)
    }
}
