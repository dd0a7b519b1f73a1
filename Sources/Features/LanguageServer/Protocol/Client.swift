import Support

/// The editor: what it can do, and the messages that go to it. Any thread may use it.
final class Client: Sendable {
    /// The protocol's `MessageType`.
    enum Urgency: Int {
        case error = 1
        case warning, information
    }

    private let output: Locked<FileDescriptor>
    private let declared = Locked(JSON.null)
    private let awaited = Locked<(lastID: Int, handlers: [Int: @Sendable (JSON) -> Void])>((0, [:]))
    private let told = Locked<Set<String>>([])

    init(output: FileDescriptor) { self.output = Locked(output) }

    var capabilities: JSON {
        get { declared.value }
        set { declared.withLock { $0 = newValue } }
    }

    /// Whether it has the capability at a path such as `workspace.applyEdit`.
    func supports(_ path: String) -> Bool { capability(path) == true }

    func capability(_ path: String) -> JSON { path.split(separator: ".").reduce(capabilities) { $0[String($1)] } }

    var takesSnippets: Bool { supports("textDocument.completion.completionItem.snippetSupport") }

    func respond(to id: JSON, with result: Result<JSON, any Error>) {
        do { send(["id": id, "result": try result.get()]) } catch {
            send(["id": id, "error": ResponseError(explaining: error).json])
        }
    }

    func notify(_ method: String, _ params: JSON) { send(["method": .string(method), "params": params]) }

    /// `handle` gets the result, or null for an error.
    func request(_ method: String, _ params: JSON = .null, then handle: @escaping @Sendable (JSON) -> Void = { _ in }) {
        let id = awaited.withLock {
            $0.lastID += 1
            $0.handlers[$0.lastID] = handle
            return $0.lastID
        }
        var message: JSON = ["id": .integer(id), "method": .string(method)]
        message["params"] = params
        send(message)
    }

    func receive(response: JSON) {
        response["id"].integer.flatMap { id in awaited.withLock { $0.handlers.removeValue(forKey: id) } }?(
            response["result"])
    }

    /// Has it ask again for every `codeLens` or `inlayHint`, if it can.
    func refresh(_ feature: String) {
        if supports("workspace.\(feature).refreshSupport") { request("workspace/\(feature)/refresh") }
    }

    func show(_ message: String, as urgency: Urgency) {
        notify("window/showMessage", ["type": .integer(urgency.rawValue), "message": "StitchFX: \(message)"])
    }

    /// For a fault that every edit would meet again.
    func showOnce(_ message: String, as urgency: Urgency) {
        if told.withLock({ $0.insert(message).inserted }) { show(message, as: urgency) }
    }

    func log(_ message: String) {
        notify("window/logMessage", ["type": .integer(Urgency.warning.rawValue), "message": .string(message)])
    }

    /// An editor that has gone also closes our input, which ends the server.
    private func send(_ message: JSON) { try? output.withLock { try $0.write(message.framed()) } }
}
