import Support

/// A change for the editor to make. The server itself writes no file.
struct Edit: Sendable {
    let span: Span
    let text: String
}

extension Edit {
    init(_ fixIt: FixIt, in documents: Documents) {
        let document = documents[fixIt.start.file]
        let start = document.offset(of: fixIt.start)
        span = Span(document, start..<max(start, document.offset(of: fixIt.end)))
        text = fixIt.text.replacing("\n", with: document.lineEnding)
    }

    /// One edit of whole lines that turns the document into `bytes`.
    init(changing old: Document, into bytes: [UInt8]) {
        let new = Document(bytes, at: old.path, version: old.version).bytes
        let sameStart = zip(old.bytes, new).prefix(while: ==).count { _ in true }
        let start = old.range(ofLine: old.line(at: sameStart)).lowerBound
        let sameEnd = zip(old.bytes[start...].reversed(), new[start...].reversed()).prefix(while: ==).count { _ in true
        }
        let end = old.range(ofLine: old.line(at: old.bytes.count - sameEnd) + 1).lowerBound
        span = Span(old, start..<end)
        text = String(decoding: new[start...].dropLast(old.bytes.count - end), as: UTF8.self)
    }
}

extension Documents {
    func textEdit(_ edit: Edit) -> JSON { ["range": range(of: edit.span), "newText": .string(edit.text)] }

    /// Throws if it would make a file, and the editor cannot.
    func workspaceEdit(_ edits: [Edit], for client: Client) throws -> JSON {
        let files = edits.grouped(by: \.span.document.path).map {
            (document: $0[0].span.document, edits: JSON.array($0.map(textEdit)))
        }
        let new = files.map(\.document).filter { $0.version == nil && !$0.path.exists }
        let operations = client.capability("workspace.workspaceEdit.resourceOperations").elements
        let hasVersions = client.supports("workspace.workspaceEdit.documentChanges") || !new.isEmpty
        if let first = new.first, !operations.contains("create") {
            throw Diagnostic("this editor cannot make \(first.path); run 'stitchfx check --fix'")
        }
        guard hasVersions else {
            return ["changes": .object(Dictionary(files.map { ($0.document.uri, $0.edits) }) { $1 })]
        }
        let changes = files.map { file -> JSON in
            let version = file.document.version.map(JSON.integer) ?? .null
            return ["textDocument": ["uri": .string(file.document.uri), "version": version], "edits": file.edits]
        }
        return ["documentChanges": .array(new.map { ["kind": "create", "uri": .string($0.uri)] } + changes)]
    }
}
