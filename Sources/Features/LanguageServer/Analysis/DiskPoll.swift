import Support

/// Notices changes that are made outside the editor, of which many editors tell a server nothing.
struct DiskPoll {
    private var stamps: [FilePath: FileStamp?] = [:]

    /// Whether any has changed since the last call. One that is new here counts if it has changed since `start`.
    mutating func hasChanged(_ paths: Set<FilePath>, orSince start: Int) -> Bool {
        let earlier = exchange(&stamps, with: Dictionary(uniqueKeysWithValues: paths.map { ($0, $0.stamp) }))
        return stamps.contains { path, stamp in earlier[path].map { $0 != stamp } ?? (stamp?.changed ?? .max >= start) }
    }
}
