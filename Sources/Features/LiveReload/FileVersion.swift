import Support

/// A file as it was at one moment.
struct FileVersion {
    /// Larger files, such as videos, are known by their stamps alone.
    private static let sizeLimit = 32 << 20

    /// Nil for whatever is not a plain file: reading a pipe would wait for ever.
    let stamp: FileStamp?
    let bytes: [UInt8]?
    /// Nil unless it is text.
    let text: String?
    /// The headers that it names, which need not exist.
    let includes: [NamedHeader]
    /// A file that had just been written may be written again with no change to its stamp.
    let isSettled: Bool
    /// Whether its bytes are an editor's.
    let isUnsaved: Bool

    init(of path: FilePath, unsaved: String? = nil) {
        stamp = Self.stamp(of: path)
        isUnsaved = unsaved != nil && stamp != nil
        isSettled = isUnsaved || stamp.map { FileStamp.now - $0.changed > 1_500_000_000 } ?? true
        bytes = stamp.flatMap {
            unsaved.map { Array($0.utf8) } ?? ($0.size <= Self.sizeLimit ? try? readFile(at: path) : nil)
        }
        let textBytes = bytes.flatMap { $0.prefix(1024).contains(0) ? nil : $0 }
        text = textBytes.map { String(decoding: $0, as: UTF8.self) }
        includes = textBytes.map(NamedHeader.all) ?? []
    }

    func isCurrent(at path: FilePath) -> Bool { stamp == Self.stamp(of: path) }

    func hasSameBytes(as other: FileVersion?) -> Bool {
        guard let other else { return false }
        return bytes == other.bytes && (bytes != nil || stamp == other.stamp)
    }

    private static func stamp(of path: FilePath) -> FileStamp? { path.stamp.flatMap { $0.type == .regular ? $0 : nil } }
}

/// Reads each file once in a pass over the project, and again in a later pass only if it may have changed.
final class FileVersions {

    private var earlier: [FilePath: FileVersion] = [:]
    private var present: [FilePath: FileVersion] = [:]
    private var unsaved = UnsavedText()

    /// Those asked for in this pass.
    var paths: some Sequence<FilePath> { present.keys }

    func startPass(unsaved: UnsavedText) {
        earlier = exchange(&present, with: [:])
        self.unsaved = unsaved
    }

    subscript(path: FilePath) -> FileVersion {
        present.memoized(path) {
            if let text = unsaved[path] { return FileVersion(of: path, unsaved: text) }
            return earlier[path].flatMap { $0.isSettled && !$0.isUnsaved && $0.isCurrent(at: path) ? $0 : nil }
                ?? FileVersion(of: path)
        }
    }

    func versions(of paths: [FilePath]) -> [FilePath: FileVersion] {
        Dictionary(paths.map { ($0, self[$0]) }) { first, _ in first }
    }

    /// `roots` and all that they include, at any depth.
    func withIncludes(_ roots: [FilePath], includeFolders: [FilePath]) -> [FilePath: FileVersion] {
        var found: [FilePath: FileVersion] = [:]
        // Headers that include each other through `..` have no end of spellings.
        var scanned: Set<SIMD2<UInt64>?> = []
        var waiting = roots
        while let path = waiting.popLast()?.normalized {
            let version = self[path]
            found[path] = version
            guard scanned.insert(version.stamp?.identity).inserted else { continue }
            waiting += version.includes.flatMap { $0.paths(from: path, includeFolders: includeFolders) }
        }
        return found
    }
}
