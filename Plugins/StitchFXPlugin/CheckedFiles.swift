import Foundation
import PackagePlugin

extension SourceModuleTarget {
    /// The files of the target that its check reads. SwiftPM takes a plugin's inputs as handled, and does not warn of
    /// them. All are in the target's folder, where SwiftPM sees files come and go.
    var checkedFiles: [URL] {
        // Unlike the folder's listing, this honours `exclude`. A resource that is copied may be a whole folder.
        let own = sourceFiles.flatMap { [$0.url] + files(below: $0.url) }
        let shaders = own.filter { $0.pathExtension.lowercased() == "metal" }
        let headers = own.filter { ["h", "hh", "hpp", "inc", "metalh"].contains($0.pathExtension.lowercased()) }
        // A catalog applies to the shaders below it even if it is excluded.
        let catalogs = own.filter(\.isCatalog) + shaders.flatMap(catalogs)
        let paths = (shaders + headers + catalogs + sourceFiles(withSuffix: ".swift").map(\.url)).map(\.path)
        return Set(paths).filter(FileManager.default.fileExists).sorted().map { URL(filePath: $0) }
    }

    /// SwiftPM leaves a link that leads nowhere out of the target, and does not look into a resource that is a folder. The
    /// check is given both, so that it fails on them. A folder none of whose files are the target's is taken as excluded.
    var unreadablePaths: [String] {
        let manager = FileManager.default
        let own = sourceFiles.flatMap { [$0.url] + files(below: $0.url) }.map(\.path)
        let dangling = files(below: directoryURL).filter { link in
            let isChecked = ["metal", "swift", ""].contains(link.pathExtension.lowercased()) || link.isCatalog
            guard isChecked, !manager.fileExists(atPath: link.path) else {
                return false
            }
            let folder = link.deletingLastPathComponent()
            return own.contains { $0.hasPrefix(folder.path + "/") }
                || !files(below: folder).contains { manager.fileExists(atPath: $0.path) }
        }
        let closed = own.filter { URL(filePath: $0).pathExtension.isEmpty && !manager.isReadableFile(atPath: $0) }
        return Set(dangling.map(\.path) + closed).sorted()
    }

    private func files(below folder: URL) -> [URL] {
        let walk = FileManager.default.enumerator(
            at: folder, includingPropertiesForKeys: [], options: .skipsHiddenFiles)
        return walk?.allObjects as? [URL] ?? []
    }

    private func catalogs(above file: URL) -> [URL] {
        sequence(first: file) { $0.deletingLastPathComponent() }.dropFirst()
            .prefix { $0.path.hasPrefix(directoryURL.path) }.map { $0.appending(path: "catalog.json") }
    }
}

extension URL {
    fileprivate var isCatalog: Bool { lastPathComponent.lowercased() == "catalog.json" }
}
