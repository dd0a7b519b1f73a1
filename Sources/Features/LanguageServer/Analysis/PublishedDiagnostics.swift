import EffectModel
import Support

/// The diagnostics that the editor has. It sends only the files whose diagnostics or version have changed.
final class PublishedDiagnostics: Sendable {
    /// One file's.
    private struct List: Equatable {
        let uri: String
        let version: Int?
        var diagnostics: [JSON]
    }

    private let client: Client
    /// By project, and then by canonical path. Two projects may share a header.
    private let lists = Locked<[FilePath: [FilePath: List]]>([:])

    init(to client: Client) { self.client = client }

    /// Replaces a project's diagnostics: all of them, or those of `onlyFile`.
    func publish(_ findings: [Finding], of root: FilePath, in documents: Documents, onlyIn onlyFile: FilePath? = nil) {
        var new: [FilePath: List] = [:]
        for document in documents.open.values
        where document.path == root.canonical || document.path.relative(to: root.canonical) != nil {
            new[document.path] = List(uri: document.uri, version: document.version, diagnostics: [])
        }
        for own in findings.grouped(by: \.place.file.canonical) {
            let document = documents[own[0].place.file]
            new[document.path] = List(
                uri: document.uri, version: document.version,
                diagnostics: own.map { documents.diagnostic(of: $0, in: document) })
        }
        lists.withLock { lists in
            let old = lists[root] ?? [:]
            if let onlyFile {
                new = old.filter { $0.key != onlyFile }.merging(new.filter { $0.key == onlyFile }) { $1 }
            }
            lists[root] = new.isEmpty ? nil : new
            for path in Set(old.keys).union(new.keys).sorted() where old[path] != new[path] {
                var params: JSON = ["uri": .string((new[path] ?? old[path]!).uri)]
                params["version"] = new[path]?.version.map(JSON.integer) ?? .null
                params["diagnostics"] = .array(lists.values.flatMap { $0[path]?.diagnostics ?? [] }.uniqued(by: \.self))
                client.notify("textDocument/publishDiagnostics", params)
            }
        }
    }
}

extension Documents {
    func diagnostic(of finding: Finding, in document: Document) -> JSON {
        let remarks = finding.notes.filter { $0.place == nil }.map(\.message)
        let related = finding.notes.compactMap { note -> JSON? in
            note.place.map { ["location": location(of: extent(of: $0)), "message": .string(note.message)] }
        }
        return [
            "range": document.range(document.extent(of: finding.place), in: encoding),
            "severity": finding.severity == .error ? 1 : 2, "code": .string(finding.code.rawValue),
            "source": "stitchfx",
            "message": .string(([finding.message] + remarks).joined(separator: "\n")),
            "relatedInformation": .array(related),
        ]
    }
}
