import EffectModel
import Support

/// A target as an Xcode project or a package's manifest defines it. Its paths are canonical.
struct BuildTarget: Sendable {
    /// A folder all of whose files are members, less some files and folders.
    struct Folder: Sendable {
        let path: FilePath
        private let key: PathKey
        private let exceptions: Set<PathKey>

        init(_ path: FilePath, except exceptions: [FilePath]) {
            self.path = path
            key = PathKey(path)
            self.exceptions = Set(exceptions.map(PathKey.init))
        }

        fileprivate func contains(_ file: PathKey) -> Bool {
            file.isBelow(key) && (exceptions.isEmpty || exceptions.isDisjoint(with: file.ancestors))
        }
    }

    let name: String
    let kind: Target.Kind
    var settings = CompilerSettings()
    var folders: [Folder] = []
    /// Patterns for names that are left out, wherever they are.
    var excludedNames: [String] = []
    private var files: [PathKey: FilePath] = [:]

    init(name: String, kind: Target.Kind) {
        self.name = name
        self.kind = kind
    }

    mutating func add(_ file: FilePath) {
        guard file.kind == .metal || file.kind == .appSwift else { return }
        files[PathKey(file.canonical)] = file.canonical
    }

    func contains(_ file: PathKey) -> Bool {
        (files[file] != nil || folders.contains { $0.contains(file) })
            && !excludedNames.contains { glob("*/" + $0.lowercased(), matches: file.path.string) }
    }

    /// Its files of one kind that are on the disk.
    func members(of kind: FileKind) -> [FilePath] {
        let prober = FileProber()
        let listed = files.values.filter { $0.kind == kind }.compactMap { prober.file($0.string, ignoringCaseIn: "/") }
        let found = folders.flatMap { (try? FileTree(at: $0.path) { $0.kind == kind })?.files ?? [] }
        return Set(listed + found).filter { contains(PathKey($0)) && !$0.isManifest }.sorted()
    }
}

/// An absolute path as a Mac compares it, in any letter case.
struct PathKey: Hashable, Sendable {
    let path: FilePath

    init(_ path: FilePath) { self.path = FilePath(path.string.lowercased()) }

    var ancestors: some Sequence<PathKey> { path.ancestors.lazy.map(PathKey.init) }

    func isBelow(_ folder: PathKey) -> Bool { path.relative(to: folder.path) != nil }
}

extension FilePath {
    var isManifest: Bool { name == PackageManifest.fileName || glob("Package@swift-*.swift", matches: name) }

    /// What `written` means from this folder, in the letter case that the disk has.
    func resolving(_ written: String) -> FilePath {
        let path = (written.hasPrefix("/") ? FilePath(written) : appending(written)).canonical
        return path.exists ? path : FileProber().entry(path.string, ignoringCaseIn: "/") ?? path
    }

    /// Spelled from the current folder, if it is inside that.
    var shortened: FilePath { self == .currentFolder ? "." : relative(to: .currentFolder) ?? self }
}
