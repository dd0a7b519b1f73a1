import EffectProject
import Support

/// The editor's folders and open files, and the project that each file belongs to.
struct Workspace {
    private let server: ServerContext
    private(set) var documents = Documents()
    private var folders: [FilePath] = []
    private var sessions: [FilePath: ProjectSession] = [:]

    init(in server: ServerContext) { self.server = server }

    func session(for path: FilePath) -> ProjectSession? {
        root(of: path).flatMap { sessions[$0] }
            ?? sessions.values.first { $0.reads.reader(of: path) != nil || $0.root.parent == path.parent }
    }

    mutating func start(encoding: PositionEncoding, folders: [FilePath]) {
        documents.encoding = encoding
        self.folders = folders
    }

    mutating func changeFolders(adding added: [FilePath], removing removed: [FilePath]) {
        folders = folders.filter { !removed.contains($0) } + added
        updateSessions()
    }

    /// Nil closes it.
    mutating func set(_ document: Document?, at path: FilePath) {
        let before = documents[path].bytes
        documents.set(document, at: path)
        updateSessions(at: path.canonical, isEdited: documents[path].bytes != before)
    }

    /// A first save makes a file part of its project.
    mutating func didSave() { updateSessions() }

    func stop() { for session in sessions.values { session.stop() } }

    /// The outermost folder that has the file. Outside them all, a file of effects is checked alone.
    private func root(of path: FilePath) -> FilePath? {
        folders.filter { path.relative(to: $0.canonical) != nil }.min { $0.canonical < $1.canonical }
            ?? (path.holdsEffects && path.exists ? path : nil)
    }

    /// A folder's project starts with its first open file, and stays for as long as the folder does.
    private mutating func updateSessions(at file: FilePath? = nil, isEdited: Bool = false) {
        let roots = Set(documents.open.keys.filter { $0.kind != nil || $0.isMetalOrHeader }.compactMap(root))
        for (root, session) in sessions where !roots.contains(root) && !folders.contains(root) {
            session.stop()
            sessions[root] = nil
            server.diagnostics.publish([], of: root, in: Documents())
        }
        for root in roots where sessions[root] == nil { sessions[root] = ProjectSession(at: root, in: server) }
        for session in sessions.values { session.update(to: documents, at: file, isEdited: isEdited) }
    }
}
