/// The wanted files in a folder and below, less hidden files, pipes, devices, build folders and DocC catalogs.
package struct FileTree: Sendable {
    /// What build tools and package managers fill with other people's code.
    private static let skippedFolders = ["Carthage", "DerivedData", "node_modules", "Pods", "SourcePackages"]
    /// What Xcode, SwiftPM and other tools leave in a build folder, whatever it is called.
    package static let buildMarkers = ["CACHEDIR.TAG", "Intermediates.noindex", "XCBuildData", "workspace-state.json"]

    /// In order. Each can be read.
    package private(set) var files: [FilePath] = []
    /// The folders that were listed.
    package private(set) var folders: [FilePath] = []
    /// The symbolic links that were met.
    package private(set) var links: [FilePath] = []
    /// An error for each wanted file, folder or link that cannot be read, since `files` may then be incomplete.
    package private(set) var unreadable: [Diagnostic] = []

    /// Real paths. Links may lead to one file twice, or round in a circle.
    private var visited: Set<FilePath> = []
    private let isDeep: Bool

    /// `root` may be a file. Throws if it cannot be read.
    package init(at root: FilePath, isDeep: Bool = true, where isWanted: (FilePath) -> Bool) throws {
        try root.requireReadable()
        self.isDeep = isDeep
        if root.isFolder {
            visit(folder: root, realPath: root.canonical, isWanted)
        } else {
            visitUnknown(root, isWanted)
        }
    }

    /// Only a link costs a look at its real path, since a cached render may walk a whole project.
    private mutating func visit(folder: FilePath, realPath: FilePath, _ isWanted: (FilePath) -> Bool) {
        guard visited.insert(realPath).inserted else { return }
        let entries: [(name: String, type: FileType?)]
        do { entries = try folder.entries() } catch { return fail(folder, error) }
        folders.append(folder)
        let isRoot = folders.count == 1
        guard isRoot || !entries.contains(where: { Self.buildMarkers.contains($0.name) }) else { return }
        for (name, type) in entries
        where !name.hasPrefix(".") && !Self.skippedFolders.contains(name) && !name.lowercased().hasSuffix(".docc") {
            let path = folder.appending(name)
            switch type {
            case .folder where isDeep: visit(folder: path, realPath: realPath.appending(name), isWanted)
            case .regular where isWanted(path): visit(file: path, realPath: realPath.appending(name))
            case .link, nil: visitUnknown(path, isWanted)
            default: break
            }
        }
    }

    private mutating func visit(file: FilePath, realPath: FilePath) {
        guard visited.insert(realPath).inserted else { return }
        if let error = file.readError { fail(file, error) } else { files.append(file) }
    }

    /// For a link, or an entry whose type its file system does not list.
    private mutating func visitUnknown(_ path: FilePath, _ isWanted: (FilePath) -> Bool) {
        if path.linkTarget != nil { links.append(path) }
        do {
            switch try FileStamp(of: path).type {
            case .folder where isDeep: visit(folder: path, realPath: path.canonical, isWanted)
            case .regular where isWanted(path): visit(file: path, realPath: path.canonical)
            default: break
            }
        } catch {
            // A link with no extension may have led to a folder.
            if isWanted(path) || (isDeep && !path.name.contains(".")) { fail(path, error) }
        }
    }

    private mutating func fail(_ path: FilePath, _ error: any Error) {
        guard let error = error as? Errno else { return }
        let wasRemovedAfterListing = error == .noSuchFile && path.linkTarget == nil && !path.hasInvalidUTF8
        if !wasRemovedAfterListing { unreadable.append(Diagnostic(unreadable: path, error)) }
    }
}

/// The files of a `FileTree`. Throws if any part of it cannot be read.
package func filesBelow(_ folder: FilePath, where isWanted: (FilePath) -> Bool = { _ in true }) throws -> [FilePath] {
    let tree = try FileTree(at: folder, where: isWanted)
    guard tree.unreadable.isEmpty else { throw Diagnostics(tree.unreadable) }
    return tree.files
}
