import CompilerDriver
import EffectModel
import EffectProject
import Support

/// Keeps a clangd running, and gives it a file's text only when a request needs that. Any thread may use it.
final class ClangdSession: Sendable {
    /// A running clangd, and the text that it is to be asked about.
    final class Turn {
        /// What clangd has of one file.
        private struct Sent {
            let bytes: [UInt8]
            let command: [String]
            /// Of every header, since clangd would go on answering from an old one for a while.
            let headerVersions: [FilePath: String]
        }

        fileprivate let clangd: Clangd
        private let toolchain: Toolchain
        private var sent: [FilePath: Sent] = [:]
        private var version = 0
        private var isIndexing = false
        private var settings: (FilePath) -> CompilerSettings = { _ in CompilerSettings() }
        private var headerVersions: [FilePath: String] = [:]

        fileprivate init(_ clangd: Clangd, toolchain: Toolchain) {
            self.clangd = clangd
            self.toolchain = toolchain
        }

        /// Whether a URI of clangd's is one of our headers.
        func isLibrary(_ uri: JSON) -> Bool {
            FilePath(uri: uri)?.canonical.relative(to: toolchain.reader.headerFolder.canonical) != nil
        }

        func request(_ method: String, at offset: Int, in document: Document, _ more: JSON = [:]) throws -> JSON {
            try send(document)
            // These do not wait for a new file's command, nor for the index that has its headers' names.
            if ["completion", "hover", "signatureHelp"].contains(method) && exchange(&isIndexing, with: false) {
                _ = try clangd.request("sync", [:])
            }
            var params = more
            params["textDocument"] = ["uri": .string(document.path.uri)]
            params["position"] = document.position(at: offset, in: .utf8)
            return try clangd.request("textDocument/" + method, params)
        }

        /// Frees what it has parsed.
        func close(_ path: FilePath) throws {
            guard sent.removeValue(forKey: path) != nil else { return }
            try clangd.notify("textDocument/didClose", ["textDocument": ["uri": .string(path.uri)]])
        }

        fileprivate func follow(_ documents: Documents, in session: ProjectSession?, defaults: CompilerSettings) throws
        {
            let reads = session?.reads
            settings = { path in
                reads?.reader(of: path)?.unit.settings ?? (try? Project(at: path, settings: defaults))?.targets.first?
                    .settings ?? defaults
            }
            let headers = documents.open.values.filter { $0.path.isMetalOrHeader && $0.path.kind != .metal }
            let included = Set((reads?.all ?? []).flatMap { $0.sources.subtracting([$0.path]) }).union(
                headers.map(\.path))
            headerVersions = included.reduce(into: [:]) { $0[$1] = documents.open[$1]?.text ?? $1.stamp?.version }
            for path in sent.keys where documents.open[path] == nil { try close(path) }
            for header in included.compactMap({ documents.open[$0] }) { try send(header) }
        }

        private func send(_ document: Document) throws {
            let path = document.path
            let command = try toolchain.reader.command(reading: path, settings: settings(path))
            let now = Sent(
                bytes: document.bytes, command: command, headerVersions: headerVersions.filter { $0.key != path })
            if let old = sent[path], old.command != command || old.headerVersions != now.headerVersions {
                try close(path)
            }
            let old = sent.updateValue(now, forKey: path)
            guard old?.bytes != now.bytes else { return }
            version += 1
            let isHeader = path.kind != .metal
            isIndexing = isIndexing || isHeader || old == nil
            // It ends lines only at a line feed. A Swift string holds CR LF as one character, which this leaves alone.
            let text = JSON.string(
                document.bytes.contains(.carriageReturn) ? document.text.replacing("\r", with: "\n") : document.text)
            var item: JSON = ["uri": .string(path.uri), "version": .integer(version)]
            guard old == nil else {
                // A file is indexed again only along with its diagnostics.
                return try clangd.notify(
                    "textDocument/didChange",
                    ["textDocument": item, "contentChanges": [["text": text]], "wantDiagnostics": .bool(isHeader)])
            }
            let entry: JSON = [
                "workingDirectory": .string(FilePath.currentFolder.string),
                "compilationCommand": .array(command.map(JSON.string)),
            ]
            try clangd.notify(
                "workspace/didChangeConfiguration", ["settings": ["compilationDatabaseChanges": [path.string: entry]]])
            item["languageId"] = "cpp"
            item["text"] = text
            try clangd.notify("textDocument/didOpen", ["textDocument": item])
        }
    }

    private let server: ServerContext
    private let turn = Locked<Turn?>(nil)
    /// Apart from `turn`, so that `stop` need not wait for a request.
    private let running = Locked<(clangd: Clangd?, isStopped: Bool)>((nil, false))

    init(in server: ServerContext) { self.server = server }

    /// Nil without clangd. If that crashes, `work` is tried once more with a new one.
    func ask<Output>(about documents: Documents, in session: ProjectSession?, _ work: (Turn) throws -> Output) throws
        -> Output?
    {
        guard let toolchain = try? server.toolchain.get() else { return nil }
        return try turn.withLock { known in
            for _ in 0..<2 {
                do {
                    guard let turn = try known ?? start(toolchain) else { return nil }
                    known = turn
                    try turn.follow(documents, in: session, defaults: server.options.compiler)
                    return try work(turn)
                } catch is Clangd.Ended {
                    known = nil
                }
            }
            throw ResponseError(.requestFailed, "clangd crashed or gave no answer, twice")
        }
    }

    func stop() { running.withLock { exchange(&$0, with: (nil, true)) }.clangd?.end() }

    private func start(_ toolchain: Toolchain) throws -> Turn? {
        guard !running.value.isStopped else { throw CancellationError() }
        guard let path = toolchain.clangd else {
            server.client.showOnce(
                "completion, hover and navigation within Metal need clangd; install clangd-19 or later", as: .warning)
            return nil
        }
        let item: JSON = ["snippetSupport": .bool(server.client.takesSnippets)]
        let clangd = try Clangd(
            at: path,
            capabilities: [
                "textDocument": ["hover": ["contentFormat": ["markdown"]], "completion": ["completionItem": item]]
            ])
        running.withLock { $0.clangd = clangd }
        return Turn(clangd, toolchain: toolchain)
    }
}
