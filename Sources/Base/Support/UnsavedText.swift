/// An editor's text for files whose changes are not saved yet. Whatever reads a project's files reads them through this.
package struct UnsavedText: Hashable, Sendable, Codable {
    /// By each file's canonical path.
    package private(set) var files: [FilePath: String] = [:]

    private var names: Set<String> = []

    package init() {}

    /// Without the texts, since every file's settings carry them and are hashed.
    package func hash(into hasher: inout Hasher) { hasher.combine(files.count) }

    package subscript(path: FilePath) -> String? {
        get {
            // Most files are ruled out more cheaply than by their real paths.
            guard !files.isEmpty, names.contains(path.normalized.name) || path.linkTarget != nil else { return nil }
            return files[path.canonical]
        }
        set {
            files[path.canonical] = newValue
            names = Set(files.keys.map(\.name))
        }
    }

    /// The editor's text if there is any, or else the disk's.
    package func read(_ path: FilePath) throws -> [UInt8] {
        try self[path].map { Array($0.utf8) } ?? readFile(at: path)
    }

    /// As `read`, but empty for what cannot be read and for a pipe or a device.
    package func readIfPossible(_ path: FilePath) -> [UInt8] {
        self[path].map { Array($0.utf8) } ?? readRegularFile(at: path) ?? []
    }
}
