import EffectModel
import Support

/// The Xcode projects and packages in a folder and above it, which say what target each file is in.
struct BuildSystems {
    private(set) var targets: [BuildTarget] = []
    /// An error for each that is damaged.
    private(set) var faults: [Diagnostic] = []
    let inputs = DefinitionFiles()
    /// The folder of each, and whether its targets are known.
    private var homes: [PathKey: Bool] = [:]

    /// `found` are the definitions in `folder` and below.
    init(found: [FilePath], above folder: FilePath) {
        let above = folder.canonical.ancestorsInRepository.flatMap { folder in
            folder.children.map { $0.pathExtension == "xcodeproj" ? $0.appending(XcodeProject.fileName) : $0 }
                .filter { Self.isDefinition($0) && $0.exists }.map(\.shortened)
        }
        for file in (found + above).uniqued(by: \.canonical) { read(file) }
    }

    static func isDefinition(_ file: FilePath) -> Bool {
        file.name == PackageManifest.fileName
            || file.name == XcodeProject.fileName && file.parent.pathExtension == "xcodeproj"
    }

    /// The nearest project's folder, and whether its targets are known.
    func home(of file: PathKey) -> (folder: PathKey, isKnown: Bool)? {
        homes.isEmpty ? nil : file.ancestors.lazy.compactMap { folder in homes[folder].map { (folder, $0) } }.first
    }

    private mutating func read(_ file: FilePath) {
        let isPackage = file.name == PackageManifest.fileName
        let home = PathKey((isPackage ? file.parent : file.parent.parent).canonical)
        do {
            let defined =
                try isPackage
                ? PackageManifest(at: file, reading: inputs).targets()
                : XcodeProject(at: file, reading: inputs).targets()
            targets += defined
            // A manifest with no targets only lists dependencies, or hides a folder from Xcode.
            if !defined.isEmpty { homes[home] = homes[home] ?? true }
        } catch {
            homes[home] = false
            if let unread = error as? UnreadDefinition {
                inputs.notes.append(unread.note)
            } else {
                faults += error.diagnostics
            }
        }
    }
}

extension FilePath {
    /// This folder and those above it, up to its repository's root.
    var ancestorsInRepository: [FilePath] {
        var folders: [FilePath] = []
        for folder in ancestors {
            folders.append(folder)
            if folder.appending(CatalogSet.rootMarker).exists { break }
        }
        return folders
    }
}
