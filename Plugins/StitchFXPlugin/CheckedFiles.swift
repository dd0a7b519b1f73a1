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
        let catalogs = own.filter { $0.lastPathComponent.lowercased() == "catalog.json" } + shaders.flatMap(catalogs)
        let paths = (shaders + headers + catalogs + sourceFiles(withSuffix: ".swift").map(\.url)).map(\.path)
        return Set(paths).filter(FileManager.default.fileExists).sorted().map { URL(filePath: $0) }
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
