import Foundation
import PackagePlugin

/// The files that a target's check depends on. SwiftPM takes a plugin's inputs as handled, and does not warn of them.
struct TargetFiles {
    private static let headerExtensions: Set = ["h", "hh", "hpp", "hxx", "inc", "inl", "def", "metal", "metalh"]

    let shaders, catalogs, swift: [URL]
    /// What a shader may include, from anywhere in the package, and the catalogs above the target.
    let otherInputs: [URL]

    init(of target: Target, in package: Package) {
        // Unlike the folder's listing, this honours `exclude`. A resource that is copied may be a whole folder.
        let own = (target.sourceModule?.sourceFiles.map(\.url) ?? []).flatMap { [$0] + Self.files(below: $0) }
        shaders = Self.ordered(own.filter { $0.pathExtension.lowercased() == "metal" })
        swift = Self.ordered(target.sourceModule?.sourceFiles(withSuffix: ".swift").map(\.url) ?? [])

        let applying = Set(shaders.flatMap(Self.catalogs(above:)))
        let inside = applying.filter { $0.path.hasPrefix(target.directoryURL.path + "/") }
        catalogs = Self.ordered(inside + own.filter { $0.lastPathComponent.lowercased() == "catalog.json" })

        let headers = Self.files(below: package.directoryURL).filter {
            Self.headerExtensions.contains($0.pathExtension.lowercased())
        }
        let checked = Set((shaders + catalogs).map(\.path))
        otherInputs = Self.ordered((headers + applying).filter { !checked.contains($0.path) })
    }

    private static func files(below folder: URL) -> [URL] {
        let walk = FileManager.default.enumerator(
            at: folder, includingPropertiesForKeys: [], options: .skipsHiddenFiles)
        return (walk?.allObjects as? [URL] ?? []).filter { FileManager.default.fileExists(atPath: $0.path) }
    }

    private static func catalogs(above file: URL) -> [URL] {
        let folders = sequence(first: file.deletingLastPathComponent()) {
            $0.path == "/" ? nil : $0.deletingLastPathComponent()
        }
        return folders.map { $0.appending(path: "catalog.json") }.filter {
            FileManager.default.fileExists(atPath: $0.path)
        }
    }

    private static func ordered(_ files: [URL]) -> [URL] { Set(files.map(\.path)).sorted().map { URL(filePath: $0) } }
}
