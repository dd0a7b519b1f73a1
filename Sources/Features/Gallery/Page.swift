import Support

/// The page's files, which travel in the binary.
enum Page {
    private static let types = [
        "html": "text/html; charset=utf-8", "css": "text/css; charset=utf-8", "js": "text/javascript; charset=utf-8",
        "svg": "image/svg+xml",
    ]

    /// The page's files by their paths, with index.html marked as an export's. A host sends no policy, so that carries its own.
    static var exportedFiles: [String: [UInt8]] {
        let files = embeddedFiles.below("Page").filter { types[FilePath($0.path).pathExtension] != nil }
        var contents = Dictionary(uniqueKeysWithValues: files.map { ($0.path, Array($0.contents)) })
        let policy = "<meta http-equiv=\"Content-Security-Policy\" content=\"\(HTTPResponse.contentPolicy)\">"
        let html = String(decoding: contents["index.html"]!, as: UTF8.self)
        contents["index.html"] = Array(html.replacing("<head>", with: "<head data-export>\n  " + policy).utf8)
        return contents
    }

    static func file(for request: HTTPRequest) throws -> HTTPResponse {
        guard ["GET", "HEAD"].contains(request.method) else { throw HTTPError(405, "only GET and POST are understood") }
        let name = "Page" + (request.path == "/" ? "/index.html" : request.path)
        guard let contents = embeddedFiles[name],
            let type = types[FilePath(name).pathExtension]
        else { throw HTTPError(404, "there is nothing at this address") }
        return HTTPResponse(type: type, body: Array(contents))
    }
}
