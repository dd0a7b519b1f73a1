import CCivetWeb

/// An HTTP request. It is valid only until its handler returns.
package struct Request {
    let connection: OpaquePointer

    private var details: mg_request_info { mg_get_request_info(connection).pointee }

    package var method: String { details.request_method.map { String(cString: $0) } ?? "" }
    /// Decoded, and without its query.
    package var path: String { details.local_uri.map { String(cString: $0) } ?? "" }

    func header(_ name: String) -> String? { mg_get_header(connection, name).map { String(cString: $0) } }

    var asksForWebSocket: Bool { header("Upgrade")?.lowercased() == "websocket" }

    /// Throws a `Refusal`, before reading anything, if it is longer than `limit` bytes.
    package func body(limit: Int) throws -> [UInt8] {
        let length = Int(details.content_length)
        guard length >= 0 else { throw Refusal(411, "the request needs a Content-Length") }
        guard length <= limit else { throw Refusal(413, "\(length) bytes are too many: the limit is \(limit)") }
        guard length > 0 else { return [] }
        let bytes = [UInt8](unsafeUninitializedCapacity: length) { buffer, count in
            count = max(0, Int(mg_read(connection, buffer.baseAddress, length)))
        }
        guard bytes.count == length else { throw Refusal(400, "the request is cut off") }
        return bytes
    }
}
