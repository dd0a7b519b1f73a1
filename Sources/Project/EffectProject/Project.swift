import EffectModel
import Support

/// Files that are built together. Their effects share one namespace, as those of an Xcode target's library do.
package struct Target: Sendable {
    package var files: [FilePath]
    package var settings: CompilerSettings
    /// Whether a build system has listed the files, so that they are exactly those of one library.
    package var isWhole: Bool

    package init(files: [FilePath], settings: CompilerSettings = CompilerSettings(), isWhole: Bool = false) {
        self.isWhole = isWhole
        self.files = files
        self.settings = settings
    }
}

/// A user's files at one moment: its targets, its catalogs and any unsaved text. Every command starts from one.
///
/// It compiles nothing. `ProjectIndex` adds what the files declare, and `EffectLookup` finds one effect by name.
package struct Project: Sendable {
    package let targets: [Target]
    /// An error for each folder, file or link that should have been among its files, and cannot be read.
    package let unreadable: [Diagnostic]
    package let unsaved: UnsavedText
    package let catalogs: CatalogSet

    /// With `listsCatalogs`, the targets have the project's own catalogs, and messages give any other by its full path.
    package init(
        targets: [Target], listsCatalogs: Bool = true, unreadable: [Diagnostic] = [],
        unsaved: UnsavedText = UnsavedText()
    ) {
        self.targets = targets.map { target in
            var target = target
            target.settings.unsaved = unsaved
            return target
        }
        self.unreadable = unreadable
        self.unsaved = unsaved
        catalogs = CatalogSet(
            listed: targets.flatMap(\.files).filter { $0.kind == .catalog }, shortensPaths: !listsCatalogs,
            unsaved: unsaved)
    }

    /// One target: a file of effects, or the files of some `kinds` in a folder and below.
    package init(
        at root: FilePath, kinds: Set<FileKind> = FileKind.effects, settings: CompilerSettings = CompilerSettings()
    ) throws {
        let tree = try root.isFolder ? FileTree(at: root) { $0.kind.map(kinds.contains) ?? false } : nil
        if tree == nil && !root.holdsEffects {
            try root.requireReadable()
            throw UsageError("'\(root)' is not \(FileKind.effectChoices)")
        }
        // To load a library is to run it, so those of a folder that are no plugins are left out.
        let files = tree?.files.filter { $0.kind != .library || $0.mentions("stitchfx_entry") } ?? [root]
        self.init(
            targets: [Target(files: files, settings: settings)], listsCatalogs: kinds.contains(.catalog),
            unreadable: tree?.unreadable ?? [], unsaved: settings.unsaved)
    }

    /// One target, whose files a build system has listed.
    package init(files: [FilePath]) {
        let unreadable = files.compactMap { path in path.readError.map { Diagnostic(unreadable: path, $0) } }
        self.init(targets: [Target(files: files.filter(\.isReadable), isWhole: true)], unreadable: unreadable)
    }

    package func files(of kinds: Set<FileKind>) -> [FilePath] {
        targets.flatMap(\.files).filter { $0.kind.map(kinds.contains) ?? false }.uniqued(by: \.self)
    }
}
