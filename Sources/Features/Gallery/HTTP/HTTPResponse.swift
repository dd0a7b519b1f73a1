import CCivetWeb

/// An error that rejects a request, with its HTTP status.
package struct HTTPError: Error {
    let status: Int32
    let reason: String

    package init(_ status: Int32, _ reason: String) {
        self.status = status
        self.reason = reason
    }
}

/// An HTTP response, which is sent with the server's security headers.
package struct HTTPResponse: Sendable {
    /// A page runs only its own files, and talks only to its own server.
    static let contentPolicy =
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; "
        + "connect-src 'self'; base-uri 'none'; form-action 'none'"
    /// No other site can frame the page, or embed its files.
    private static let securityHeaders = [
        "Content-Security-Policy: \(contentPolicy); frame-ancestors 'none'",
        "Cross-Origin-Resource-Policy: same-origin", "Referrer-Policy: same-origin", "X-Content-Type-Options: nosniff",
    ]

    var status: Int32 = 200
    let type: String
    let body: [UInt8]

    /// Writes the response, and returns its status.
    func send(answering request: HTTPRequest, settingCookie cookie: String?) -> Int32 {
        let statusText = String(cString: mg_get_response_code_text(request.connection, status))
        var lines = ["HTTP/1.1 \(status) \(statusText)", "Content-Type: \(type)", "Content-Length: \(body.count)"]
        lines += ["Cache-Control: no-store", "Connection: close"]
        if let cookie { lines.append("Set-Cookie: \(cookie)") }
        lines += Self.securityHeaders + ["", ""]
        let bytes = Array(lines.joined(separator: "\r\n").utf8) + (request.method == "HEAD" ? [] : body)
        mg_write(request.connection, bytes, bytes.count)
        return status
    }
}

extension HTTPResponse {
    init(_ error: HTTPError) {
        self.init(status: error.status, type: "text/plain; charset=utf-8", body: Array(error.reason.utf8))
    }
}
