import Support

/// The protocol's framing: header lines, an empty line, and as many bytes of JSON as `Content-Length` says.
package struct MessageReader {
    private static let sizeLimit = 64 << 20
    private static let lineLimit = 4096

    private let input: FileDescriptor
    private var chunk = [UInt8](repeating: 0, count: 1 << 16)
    private var unread = 0..<0

    package init(_ input: FileDescriptor) { self.input = input }

    /// Nil at the end. After it has thrown, it goes on from the next `Content-Length`.
    package mutating func next() throws(ResponseError) -> JSON? {
        var length: Int?
        var hasHeaders = false
        while let line = line() {
            // It may follow the end of a body whose own length was wrong.
            if let field = line.lowercased().split(separator: "content-length:", omittingEmptySubsequences: false)
                .dropFirst().last
            {
                length = Int(field.trimmed)
            }
            guard line.trimmed.isEmpty, hasHeaders else {
                hasHeaders = hasHeaders || !line.trimmed.isEmpty
                continue
            }
            guard let length, (0...Self.sizeLimit).contains(length) else {
                throw ResponseError(.parseError, "a message needs a Content-Length of at most \(Self.sizeLimit)")
            }
            guard let body = bytes(length) else { return nil }
            do { return try JSONDecoder().decode(JSON.self, from: body) } catch {
                throw ResponseError(.parseError, "the message is not JSON in UTF-8")
            }
        }
        return nil
    }

    /// Of a very long line, only the end.
    private mutating func line() -> String? {
        var line: [UInt8] = []
        while fill() {
            let end = chunk[unread].firstIndex(of: .lineFeed)
            line = Array((line + chunk[unread.lowerBound..<(end ?? unread.upperBound)]).suffix(Self.lineLimit))
            unread = (end.map { $0 + 1 } ?? unread.upperBound)..<unread.upperBound
            if end != nil { return String(decoding: line, as: UTF8.self) }
        }
        return nil
    }

    private mutating func bytes(_ count: Int) -> Data? {
        var body = Data()
        while body.count < count {
            guard fill() else { return nil }
            let part = unread.prefix(count - body.count)
            body.append(contentsOf: chunk[part])
            unread = part.upperBound..<unread.upperBound
        }
        return body
    }

    /// False at the end.
    private mutating func fill() -> Bool {
        if unread.isEmpty { unread = 0..<((try? chunk.withUnsafeMutableBytes(input.read)) ?? 0) }
        return !unread.isEmpty
    }
}

extension JSON {
    /// This object as a message, with its header.
    package func framed() throws -> Data {
        var message = self
        message["jsonrpc"] = "2.0"
        let body = try JSONEncoder().encode(message)
        return Data("Content-Length: \(body.count)\r\n\r\n".utf8) + body
    }
}
