import Support

/// One file's bytes, and the way between its offsets and clang's lines and columns.
final class SourceBuffer {
    let file: FilePath
    let bytes: [UInt8]

    private lazy var lineStarts: [Int] =
        [0]
        + bytes.indices.filter { index in
            let isLoneReturn =
                bytes[index] == UInt8(ascii: "\r") && bytes.dropFirst(index + 1).first != UInt8(ascii: "\n")
            return bytes[index] == UInt8(ascii: "\n") || isLoneReturn
        }.map { $0 + 1 }

    init(_ bytes: [UInt8], of file: FilePath) {
        self.bytes = bytes
        self.file = file
    }

    func offset(of place: SourcePlace) -> Int? {
        guard let line = place.line, let column = place.column, lineStarts.indices.contains(line - 1) else {
            return nil
        }
        return lineStarts[line - 1] + column - 1
    }

    func place(at offset: Int) -> SourcePlace {
        var (low, high) = (0, lineStarts.count)
        while high - low > 1 {
            let middle = (low + high) / 2
            if lineStarts[middle] <= offset { low = middle } else { high = middle }
        }
        return SourcePlace(file: file, line: low + 1, column: offset - lineStarts[low] + 1)
    }

    /// Whatever part of the range exists. The file may have changed since clang read it.
    func text(from start: Int, to end: Int) -> String {
        String(decoding: bytes.prefix(max(end, 0)).dropFirst(max(start, 0)), as: UTF8.self)
    }

    /// The offsets of the line that an offset is on, without its line break.
    func line(at offset: Int) -> Range<Int> {
        let start = offset - (place(at: offset).column ?? 1) + 1
        return start..<start
            + bytes.dropFirst(start).prefix { $0 != UInt8(ascii: "\n") && $0 != UInt8(ascii: "\r") }.count
    }

    /// The name or number that starts at an offset.
    func word(at offset: Int) -> String {
        String(decoding: bytes.dropFirst(offset).prefix(while: \.isInWord), as: UTF8.self)
    }

    /// The names and numbers in a range, with their offsets.
    func words(from start: Int, to end: Int) -> [(text: String, range: Range<Int>)] {
        bytes.prefix(max(end, 0)).dropFirst(start).split { !$0.isInWord }.map {
            (String(decoding: $0, as: UTF8.self), $0.indices)
        }
    }

    func fixIt(replacing range: Range<Int>, with text: String) -> FixIt {
        FixIt(from: place(at: range.lowerBound), to: place(at: range.upperBound), text: text)
    }

    func fixIt(inserting text: String, at offset: Int) -> FixIt { fixIt(replacing: offset..<offset, with: text) }

    /// Puts a range into a call of `function`.
    func fixIts(wrapping range: Range<Int>, in function: String) -> [FixIt] {
        [fixIt(inserting: function + "(", at: range.lowerBound), fixIt(inserting: ")", at: range.upperBound)]
    }
}

/// The files of one compile, each read once.
final class SourceBuffers {
    let unsaved: UnsavedText
    private var buffers: [FilePath: SourceBuffer] = [:]

    init(unsaved: UnsavedText) { self.unsaved = unsaved }

    subscript(file: FilePath) -> SourceBuffer {
        buffers.memoized(file) { SourceBuffer(unsaved.readIfPossible(file), of: file) }
    }
}
