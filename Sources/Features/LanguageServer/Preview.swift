import Dispatch
import Gallery
import LiveReload
import Rendering
import Support

/// A project's gallery, which draws the editor's text. It starts when the user first asks for a picture.
final class Preview: Sendable {
    /// A gallery that is running.
    private struct Host {
        let project: LiveProject
        let site: GallerySite
        let address: String
    }

    /// What each line computed for the picked pixel, and the text that it ran.
    private typealias Trace = (values: [SourcePlace: String], texts: [FilePath: String])

    private static let traceWait = DispatchTimeInterval.seconds(1)

    private let root: FilePath
    private let server: ServerContext
    private let host = Locked<Host?>(nil)
    /// Apart from `host`, whose start may take a while.
    private let followed = Locked<(unsaved: UnsavedText, project: LiveProject?)>((UnsavedText(), nil))
    private let trace = Locked<Trace>(([:], [:]))
    /// Signalled at the next trace.
    private let waiting = Locked<[UUID: DispatchSemaphore]>([:])

    init(of root: FilePath, in server: ServerContext) {
        self.root = root
        self.server = server
    }

    func follow(_ documents: Documents) {
        followed.withLock {
            $0.unsaved = documents.unsaved
            $0.project?.follow(documents.unsaved)
        }
    }

    /// The address of an effect's page. If `file` is a plugin, it is built and run from now on.
    func address(of effect: String, in file: FilePath) throws -> String {
        try host.withLock { known in
            let host = try known ?? start()
            known = host
            if file.isPlugin { host.project.allow(plugin: file) }
            return "\(host.address)#/effect/\(effect)"
        }
    }

    /// By line, from 1. After an edit it waits briefly for the new trace, since some editors ask only once.
    func tracedValues(in document: Document) -> [Int: String] {
        let id = UUID()
        let arrival = DispatchSemaphore(value: 0)
        waiting.withLock { $0[id] = arrival }
        defer { waiting.withLock { $0[id] = nil } }
        let deadline = DispatchTime.now() + Self.traceWait
        repeat {
            let (values, texts) = trace.value
            guard let text = texts[document.path] else { break }
            if Array(text.utf8).lines == document.bytes.lines {
                return Dictionary(values.filter { $0.key.file == document.path }.map { ($0.key.line ?? 0, $0.value) }) {
                    $1
                }
            }
        } while arrival.wait(timeout: deadline) == .success
        return [:]
    }

    func stop() {
        guard let host = host.withLock({ $0.take() }) else { return }
        host.site.stop()
        host.project.stop()
    }

    private func start() throws -> Host {
        var render = RenderOptions()
        render.engine.compiler = server.options.compiler
        var options = try WatchOptions(root: root, render: render)
        options.buildsWebPrograms = true
        options.unsaved = followed.value.unsaved
        options.allowedPlugins = []
        let project = try LiveProject(options)
        let site = GallerySite(project: project, isBundled: false) { [server] in
            server.client.log($0.description)
        } didTrace: { [server, trace, waiting] values, sources in
            trace.withLock { $0 = (values, Dictionary(sources.map { ($0.file.canonical, $0.text) }) { $1 }) }
            for waiter in waiting.value.values { waiter.signal() }
            server.client.refresh("inlayHint")
        }
        let token = Token.random()
        do {
            let web = try WebServer(site, address: .loopback, port: server.options.port, token: token)
            followed.withLock {
                $0.project = project
                project.follow($0.unsaved)
            }
            return Host(
                project: project, site: site, address: "http://\(IPAddress.loopback):\(web.port)/\(token.query)")
        } catch {
            project.stop()
            throw error
        }
    }
}
