/// Answers lookups from the disk as it is now. It reads each file and folder once, so make a new one to look again.
package final class FileProber {
    /// The `namePatterns` entry that any folder or link matches.
    package static let anyFolder = "*/"
    private static let projectMarkers = ["Package.swift", "*.xcodeproj"]

    /// The paths that the answers so far depend on. They need not exist.
    package private(set) var paths: Set<FilePath> = []
    /// The folders that were searched, each with lower-case patterns for the names that would have mattered.
    package private(set) var namePatterns: [FilePath: Set<String>] = [:]

    private let unsaved: UnsavedText
    private var answers: [Lookup: Lookup.Answer] = [:]
    private var listings: [FilePath: [String]] = [:]
    private var metalTrees: [Lookup: FileTree] = [:]
    private var texts: [FilePath: [UInt8]] = [:]

    package init(unsaved: UnsavedText = UnsavedText()) { self.unsaved = unsaved }

    package func answer(to lookup: Lookup) -> Lookup.Answer {
        answers.memoized(lookup) { do { return try find(lookup) } catch { return .unreadable(error.diagnostics) } }
    }

    /// The file that a Mac, which ignores letter case, would open.
    package func file(_ name: String, ignoringCaseIn folder: FilePath) -> FilePath? {
        entry(name, ignoringCaseIn: folder).flatMap { $0.isFolder ? nil : $0 }
    }

    /// As `file`, or a folder.
    package func entry(_ name: String, ignoringCaseIn folder: FilePath) -> FilePath? {
        var path = folder
        for step in name.split(separator: "/").map(String.init) {
            let exact = path.appending(step)
            paths.insert(exact)
            if exact.linkStamp != nil {
                path = exact
                continue
            }
            let lowercased = step.lowercased()
            guard let found = names(in: path, like: [lowercased]).first(where: { $0.lowercased() == lowercased })
            else { return nil }
            path = path.appending(found)
            paths.insert(path)
        }
        return path.exists ? path : nil
    }

    private func find(_ lookup: Lookup) throws -> Lookup.Answer {
        switch lookup {
        case .header(let name, let folder):
            guard let path = file(name, ignoringCaseIn: folder) else { return .found([]) }
            if let error = path.readError { throw Diagnostic(unreadable: path, error) }
            return .found([path, path.canonical])
        case .metalFiles(let folder, let isDeep, let name):
            let key = Lookup.metalFiles(folder: folder, isDeep: isDeep, mentioning: "")
            let tree = try metalTrees.memoized(key) {
                try self.tree(at: folder, isDeep: isDeep, pattern: "*.metal") { $0.kind == .metal }
            }
            guard tree.unreadable.isEmpty else { throw Diagnostics(tree.unreadable) }
            return .found(try tree.files.filter { try text(of: $0).offset(of: name.utf8) != nil })
        case .project(let file):
            paths.insert(file)
            return .found(file.canonical.parent.ancestors.first(where: isProject).map { [$0] } ?? [])
        case .files(let folder): return .found(try tree(at: folder, isDeep: true, pattern: "*") { _ in true }.files)
        case .version(let path):
            paths.insert(path)
            return .version(path.stamp?.version)
        }
    }

    private func isProject(_ folder: FilePath) -> Bool {
        names(in: folder, like: Self.projectMarkers).contains { name in
            Self.projectMarkers.contains { glob($0, matches: name) }
        }
    }

    private func tree(at root: FilePath, isDeep: Bool, pattern: String, where isWanted: (FilePath) -> Bool) throws
        -> FileTree
    {
        paths.insert(root)
        let tree = try FileTree(at: root, isDeep: isDeep, where: isWanted)
        let patterns = [pattern] + (isDeep ? [Self.anyFolder] + FileTree.buildMarkers.map { $0.lowercased() } : [])
        for folder in tree.folders { namePatterns[folder, default: []].formUnion(patterns) }
        paths.formUnion(tree.links + tree.unreadable.compactMap(\.place?.file))
        return tree
    }

    private func names(in folder: FilePath, like patterns: [String]) -> [String] {
        namePatterns[folder, default: []].formUnion(patterns.map { $0.lowercased() })
        return listings.memoized(folder) { (try? folder.entries())?.map(\.name) ?? [] }
    }

    private func text(of path: FilePath) throws -> [UInt8] {
        paths.insert(path)
        return try texts.memoized(path) { try unsaved.read(path) }
    }
}
