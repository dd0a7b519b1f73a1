import Support

/// One request about a document. Each kind of request is answered in an extension.
struct Query: Sendable {
    let params: JSON
    let document: Document
    let documents: Documents
    /// Nil for a file that is in no project.
    let session: ProjectSession?
    let server: ServerContext
    let clangd: ClangdSession

    var client: Client { server.client }
    var isMetal: Bool { document.path.isMetalOrHeader }

    func cursor() throws -> Int { try document.offset(of: params["position"], in: documents.encoding) }

    /// Waits for it. Throws if the document has changed meanwhile.
    func analysis() throws -> Analysis? {
        guard let analysis = try session?.analysis(of: documents) else { return nil }
        guard analysis.documents[document.path].bytes == document.bytes else { throw CancellationError() }
        return analysis
    }

    /// Nil without clangd.
    func askClangd(_ work: (ClangdSession.Turn) throws -> JSON) throws -> JSON {
        try clangd.ask(about: documents, in: session, work) ?? .null
    }

    /// Code and a summary, in Markdown if the capability at `formats` has that.
    func markup(code: String, summary: String, formats: String) -> JSON {
        let isMarkdown = client.capability(formats).elements.contains("markdown")
        let parts = [isMarkdown && !code.isEmpty ? "```cpp\n\(code)\n```" : code, summary].filter { !$0.isEmpty }
        return ["kind": isMarkdown ? "markdown" : "plaintext", "value": .string(parts.joined(separator: "\n\n"))]
    }
}
