import Support

/// Finds changes by looking, for file systems that lose inotify's events. A container's mount of a Mac's folder does.
struct FolderPoll {
    /// Of each name that was there. A folder has only its identity and permissions, since its times move with its contents.
    private var stamps: [FilePath: [AnyHashable]] = [:]
    private var names: Set<FilePath> = []
    private var folders: Set<FilePath> = []

    /// From now on it looks at `names`, and at which names `folders` have. What it looked at before keeps its last state.
    mutating func watch(names: Set<FilePath>, folders: Set<FilePath>) {
        for folder in folders.subtracting(self.folders) {
            for path in folder.children where !self.names.contains(path) { stamps[path] = [] }
        }
        for path in names.subtracting(self.names) { stamps[path] = Self.state(of: path) }
        for path in self.names.subtracting(names) where stamps[path] != nil {
            stamps[path] = folders.contains(path.parent) ? [] : nil
        }
        (self.names, self.folders) = (names, folders)
    }

    /// The paths that have come, gone or changed since the last look.
    mutating func changes() -> [FilePath] {
        var present: [FilePath: [AnyHashable]] = [:]
        for path in folders.flatMap(\.children) { present[path] = [] }
        for path in names { present[path] = Self.state(of: path) }
        let earlier = exchange(&stamps, with: present)
        return Set(earlier.keys).union(present.keys).filter { earlier[$0] != present[$0] }.sorted()
    }

    private static func state(of path: FilePath) -> [AnyHashable]? {
        path.linkStamp.map { $0.type == .folder ? [$0.identity, $0.permissions] : [$0] }
    }
}
