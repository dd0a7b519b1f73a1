import Dispatch
import Support

/// Speaks the Language Server Protocol. Notifications are handled in order, and each request then on a thread of its own,
/// with the text as it was when the request came.
package final class LanguageServer: Sendable {
    private enum Phase {
        case starting, running, shutDown
    }

    /// The requests about a document.
    private static let handlers: [String: @Sendable (Query) throws -> JSON] = [
        "textDocument/completion": { try $0.completion() },
        "textDocument/hover": { try $0.hover() },
        "textDocument/signatureHelp": { try $0.signatureHelp() },
        "textDocument/definition": { try $0.definition() },
        "textDocument/references": { try $0.references() },
        "textDocument/prepareRename": { try $0.prepareRename() },
        "textDocument/rename": { try $0.rename() },
        "textDocument/codeAction": { try $0.codeActions() },
        "textDocument/codeLens": { try $0.codeLenses() },
        "textDocument/inlayHint": { try $0.inlayHints() },
        "workspace/executeCommand": { try $0.executeCommand() },
    ]

    private let context: ServerContext
    private let clangd: ClangdSession
    private let workspace: Locked<Workspace>
    private let phase = Locked(Phase.starting)
    /// The ids of the requests that have no answer yet.
    private let pending = Locked<Set<JSON>>([])

    private var client: Client { context.client }

    package init(options: ServerOptions, output: FileDescriptor) {
        context = ServerContext(options: options, client: Client(output: output))
        clangd = ClangdSession(in: context)
        workspace = Locked(Workspace(in: context))
    }

    /// Serves until `exit` or the end of the input. Returns whether `shutdown` came first.
    package func run(reading input: FileDescriptor) -> Bool {
        defer { stop() }
        var reader = MessageReader(input)
        while true {
            do {
                guard let message = try reader.next(), message["method"] != "exit" else {
                    return phase.value == .shutDown
                }
                handle(message)
            } catch {
                client.respond(to: .null, with: .failure(error))
            }
        }
    }

    /// Ends the processes that it has started.
    package func stop() {
        workspace.value.stop()
        clangd.stop()
    }

    private func handle(_ message: JSON) {
        let id = message.members?["id"]
        let hasValidID = id?.string != nil || id?.integer != nil
        guard let method = message["method"].string, id == nil || hasValidID else {
            if message.members?["result"] != nil || message.members?["error"] != nil {
                return client.receive(response: message)
            }
            let error = ResponseError(
                .invalidRequest, "a message needs a method, and an id must be a number or a string")
            return client.respond(to: hasValidID ? message["id"] : .null, with: .failure(error))
        }
        guard let id else {
            if phase.value == .running { take(notification: method, message["params"]) }
            return
        }
        do { try start(request: method, message["params"], id: id) } catch {
            client.respond(to: id, with: .failure(error))
        }
    }

    // MARK: Requests

    private func start(request method: String, _ params: JSON, id: JSON) throws {
        switch (phase.value, method) {
        case (.starting, "initialize"): client.respond(to: id, with: .success(initialize(params)))
        case (.starting, _): throw ResponseError(.serverNotInitialized, "'initialize' must come first")
        case (.running, "initialize"): throw ResponseError(.invalidRequest, "'initialize' may come only once")
        case (.shutDown, _): throw ResponseError(.invalidRequest, "only 'exit' may follow 'shutdown'")
        case (.running, "shutdown"):
            phase.withLock { $0 = .shutDown }
            for other in pending.value { cancel(other) }
            stop()
            client.respond(to: id, with: .success(.null))
        case (.running, _):
            guard let handler = Self.handlers[method] else {
                throw ResponseError(.methodNotFound, "there is no '\(method)'")
            }
            let uri =
                method == "workspace/executeCommand"
                ? params["arguments"].elements.first ?? .null : params["textDocument"]["uri"]
            guard uri.string != nil else { throw ResponseError(.invalidParams, "'\(method)' needs a document's URI") }
            guard let path = FilePath(uri: uri) else { return client.respond(to: id, with: .success(.null)) }
            let query = workspace.withLock {
                Query(
                    params: params, document: $0.documents[path], documents: $0.documents,
                    session: $0.session(for: path.canonical),
                    server: context, clangd: clangd)
            }
            pending.withLock { _ = $0.insert(id) }
            DispatchQueue(label: "request").async { self.finish(id, with: Result { try handler(query) }) }
        }
    }

    /// Only the first answer is sent.
    private func finish(_ id: JSON, with result: Result<JSON, any Error>) {
        if pending.withLock({ $0.remove(id) }) != nil { client.respond(to: id, with: result) }
    }

    private func cancel(_ id: JSON) {
        finish(id, with: .failure(ResponseError(.requestCancelled, "the request was cancelled")))
    }

    private func initialize(_ params: JSON) -> JSON {
        client.capabilities = params["capabilities"]
        let encoding: PositionEncoding =
            client.capability("general.positionEncodings").elements.contains("utf-8") ? .utf8 : .utf16
        let folders = Self.folders(in: params["workspaceFolders"])
        workspace.withLock {
            $0.start(
                encoding: encoding,
                folders: folders.isEmpty ? [FilePath(uri: params["rootUri"])].compactMap(\.self) : folders)
        }
        phase.withLock { $0 = .running }
        let capabilities: JSON = [
            "positionEncoding": .string(encoding.rawValue),
            // Whole texts, so that a message that is lost does no lasting harm.
            "textDocumentSync": ["openClose": true, "change": 1, "save": true],
            "completionProvider": ["triggerCharacters": [".", ":", ">"]],
            "signatureHelpProvider": ["triggerCharacters": ["(", ","]],
            "hoverProvider": true, "definitionProvider": true, "referencesProvider": true,
            "renameProvider": client.supports("textDocument.rename.prepareSupport") ? ["prepareProvider": true] : true,
            "codeActionProvider": true, "codeLensProvider": [:], "inlayHintProvider": true,
            "executeCommandProvider": ["commands": .array(ServerCommand.allCases.map { .string($0.rawValue) })],
            "workspace": ["workspaceFolders": ["supported": true, "changeNotifications": true]],
        ]
        return ["capabilities": capabilities, "serverInfo": ["name": "stitchfx", "version": .string(productVersion)]]
    }

    private static func folders(in list: JSON) -> [FilePath] { list.elements.compactMap { FilePath(uri: $0["uri"]) } }

    // MARK: Notifications

    /// One that is unknown or malformed is dropped, since it has no answer.
    private func take(notification method: String, _ params: JSON) {
        let item = params["textDocument"]
        switch (method, FilePath(uri: item["uri"])) {
        case ("textDocument/didOpen", let path?), ("textDocument/didChange", let path?):
            let change = params["contentChanges"].elements.last ?? item
            guard let text = change["text"].string, change["range"] == .null, let version = item["version"].integer
            else {
                return client.log("'\(method)' needs a version and the whole text")
            }
            let document = Document(text.utf8, at: path, uri: item["uri"].string, version: version)
            workspace.withLock { $0.set(document, at: path) }
            if method == "textDocument/didOpen" && path.kind == .metal && !path.exists {
                client.show("\(path.name) is checked once it has been saved", as: .information)
            }
        case ("textDocument/didClose", let path?): workspace.withLock { $0.set(nil, at: path) }
        case ("textDocument/didSave", _), ("workspace/didChangeWatchedFiles", _): workspace.withLock { $0.didSave() }
        case ("workspace/didChangeWorkspaceFolders", _):
            let event = params["event"]
            workspace.withLock {
                $0.changeFolders(adding: Self.folders(in: event["added"]), removing: Self.folders(in: event["removed"]))
            }
        case ("$/cancelRequest", _): cancel(params["id"])
        default: break
        }
    }
}
