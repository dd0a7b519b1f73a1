import LiveReload
import Support

/// How the page sees the project's files.
struct ProjectFiles: Codable {

    /// The watched folder's or file's.
    let name: String
    /// The watched folder, or that of the watched file.
    let folder: FilePath
    let root: FilePath

    init(at path: FilePath) {
        root = path
        name = path.canonical.name
        folder = (path.isFolder ? path : path.parent).canonical
    }

    /// One spelling for each file: from the project's folder, if it is inside it.
    func spelling(of path: FilePath) -> FilePath { path.canonical.relative(to: folder) ?? path.canonical }

    /// What the last build read, from memory. A header outside the project is left out, as a shader may include any file.
    func sources(of effect: LiveEffect?) -> [String: [SourceText]] {
        var sources = effect.map { $0.failedSources.isEmpty ? $0.sources : $0.failedSources } ?? []
        for index in sources.indices { sources[index].file = spelling(of: sources[index].file) }
        sources = sources.uniqued(by: \.file)
        return ["files": sources.prefix(1) + sources.dropFirst().filter { !$0.file.isAbsolute }]
    }
}
