import EffectModel
import Support

/// A `catalog.json` as it was read, whether or not it could be parsed.
package struct CatalogFile: Sendable {
    /// In its canonical folder. A catalog that is a link describes the link's folder.
    package let location: FilePath
    /// As messages spell it.
    package let path: FilePath
    package let contents: Result<Catalog, any Error>
    /// Whether it is one of the project's own files, so that all that it may describe is in the project too.
    package let isListed: Bool
    fileprivate let bytes: [UInt8]

    /// Throws if it cannot be parsed, and may have had the chain.
    func chain(named name: String) throws -> CatalogChain? {
        if case .failure = contents, !isMentioned(name, in: bytes) || !isMentioned("chains", in: bytes) { return nil }
        return try contents.get().chains.first { $0.name == name }
    }

    /// Other tools have files of this name too. So one above the effect's own folder that cannot be parsed gives nil,
    /// unless it may speak of the effect.
    package func catalog(forEffect name: String, in file: FilePath) throws -> Catalog? {
        do {
            return try contents.get()
        } catch {
            let mayDescribe =
                isMentioned(name, in: bytes) && ["effects", "chains", "warmup"].contains { isMentioned($0, in: bytes) }
            if mayDescribe || !location.isReadable || location.parent == file.parent.canonical { throw error }
            return nil
        }
    }
}

/// The catalogs that apply to a project's files. Each is read once, when it is first needed, so make a new set to read
/// them again. Any thread may use it.
package final class CatalogSet: Sendable {
    /// A folder that has this is a repository's root.
    package static let rootMarker = ".git"

    /// By path and bytes. A watcher makes a new set at each save, and a large catalog is slow to parse.
    private static let parsed = Locked(LRUCache<String, [UInt8], Catalog>(capacity: 16))

    /// The spelling of each listed catalog, by its location.
    private let spellings: [FilePath: FilePath]
    /// Whether the others are spelled from the current folder, where they are inside it.
    private let shortensPaths: Bool
    private let unsaved: UnsavedText
    private let locationsByFolder = Locked<[FilePath: [FilePath]]>([:])
    private let filesByLocation = Locked<[FilePath: CatalogFile]>([:])
    private let filesByFolder = Locked<[FilePath: [CatalogFile]]>([:])

    package init(listed: [FilePath] = [], shortensPaths: Bool = true, unsaved: UnsavedText = UnsavedText()) {
        spellings = Dictionary(listed.map { ($0.parent.canonical.appending($0.name), $0) }) { first, _ in first }
        self.shortensPaths = shortensPaths
        self.unsaved = unsaved
    }

    /// Where the catalogs that apply to a file are, nearest first: in its folder and above, up to its repository's root.
    package static func locations(applyingTo file: FilePath) -> [FilePath] {
        // A link that leads nowhere counts, so that it is reported.
        file.parent.canonical.ancestorsInRepository.map { $0.appending(Catalog.fileName) }.filter {
            $0.linkStamp != nil
        }
    }

    /// As the static one, but each folder is searched once.
    package func locations(applyingTo file: FilePath) -> [FilePath] {
        locationsByFolder.withLock { $0.memoized(file.parent) { Self.locations(applyingTo: file) } }
    }

    package var listed: [CatalogFile] { spellings.map { read(at: $0.key, as: $0.value) } }

    /// Nearest first.
    package func files(applyingTo file: FilePath) -> [CatalogFile] {
        let spelling = { (location: FilePath) in
            self.spellings[location] ?? (self.shortensPaths ? location.relative(to: .currentFolder) : nil) ?? location
        }
        return filesByFolder.withLock { known in
            known.memoized(file.parent) { locations(applyingTo: file).map { read(at: $0, as: spelling($0)) } }
        }
    }

    /// The entry for an effect of `file`, from the nearest catalog that has one.
    package func entry(named name: String, for file: FilePath) throws -> CatalogEntry? {
        for candidate in files(applyingTo: file) {
            if let entry = try candidate.catalog(forEffect: name, in: file)?.entry(named: name) { return entry }
        }
        return nil
    }

    package func bind(_ declaration: EffectDeclaration, in file: FilePath, usage: AppUsage = AppUsage()) throws
        -> BoundEffect
    {
        try BoundEffect(declaration, entry: entry(named: declaration.name, for: file), usage: usage)
    }

    /// The effects that their catalogs warm, in the order of those lists joined: a folder's own list, then its
    /// subfolders' by name.
    package func warmUpOrder(of effects: [ProjectEffect]) throws -> [ProjectEffect] {
        var ranked: [(folder: [Substring], position: Int, effect: ProjectEffect)] = []
        for effect in effects {
            for candidate in files(applyingTo: effect.file).reversed() {
                let catalog = try candidate.catalog(forEffect: effect.name, in: effect.file)
                guard let position = catalog?.warmUpPositions[effect.name] else { continue }
                ranked.append((candidate.location.parent.string.split(separator: "/"), position, effect))
                break
            }
        }
        return ranked.sorted {
            $0.folder == $1.folder ? $0.position < $1.position : $0.folder.lexicographicallyPrecedes($1.folder)
        }.map(\.effect)
    }

    private func read(at location: FilePath, as path: FilePath) -> CatalogFile {
        filesByLocation.withLock { known in
            known.memoized(location) {
                var bytes: [UInt8] = []
                let contents = Result {
                    if let error = location.readError { throw Diagnostic(unreadable: path, error) }
                    bytes = try unsaved.read(location)
                    return try Self.parsed.withLock {
                        try $0.value(for: path.string, version: bytes) { try Catalog(bytes, file: path) }
                    }
                }
                return CatalogFile(
                    location: location, path: path, contents: contents, isListed: spellings[location] != nil,
                    bytes: bytes)
            }
        }
    }
}
