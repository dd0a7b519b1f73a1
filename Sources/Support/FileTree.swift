/// What build tools and package managers fill with other people's code.
private let skippedFolders = ["Carthage", "DerivedData", "node_modules", "Pods", "SourcePackages"]
/// What Xcode, SwiftPM and other tools leave in a build folder, whatever it is called.
private let signsOfBuilding = ["CACHEDIR.TAG", "Intermediates.noindex", "XCBuildData", "workspace-state.json"]

/// The wanted files in `folder` and below, in order, less hidden files, pipes, devices and build folders.
package func filesBelow(_ folder: String, where isWanted: (String) -> Bool, visitFolder: (String) -> Void = { _ in })
    throws -> [String]
{
    guard access(folder, R_OK) == 0 else { throw Diagnostic(cannot: "read", folder) }
    var files: [String] = []
    var visited: Set<String> = []
    func visit(_ path: String) {
        let isFolder = isFolder(path)
        if isFolder { visitFolder(path) }
        // Links may lead to one file twice, or round in a circle.
        guard isFolder || isWanted(path), visited.insert(canonicalPath(path)).inserted else { return }
        guard !isSpecialFile(path) else { return }
        guard isFolder else { return files.append(path) }
        let names = (try? FileManager.default.contentsOfDirectory(atPath: path)) ?? []
        guard path == folder || !names.contains(where: signsOfBuilding.contains) else { return }
        for name in names.sorted() where !name.hasPrefix(".") && !skippedFolders.contains(name) {
            visit(joining(path, name))
        }
    }
    visit(folder)
    return files
}

/// Reading one may never end.
private func isSpecialFile(_ path: String) -> Bool {
    var status = stat()
    return stat(path, &status) == 0 && ![S_IFREG, S_IFDIR].contains(status.st_mode & S_IFMT)
}
