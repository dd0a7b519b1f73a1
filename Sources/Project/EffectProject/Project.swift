import EffectModel
import Support

/// A user's files at one moment: its targets, its catalogs and any unsaved text. Every command starts from one.
///
/// It compiles nothing. `ProjectIndex` adds what the files declare, and `EffectLookup` finds one effect by name.
package struct Project: Sendable {
    package internal(set) var targets: [Target]
    /// An error for each folder, file or link that should have been among its files and cannot be read, and for each
    /// damaged project.
    package let unreadable: [Diagnostic]
    package let unsaved: UnsavedText
    package let catalogs: CatalogSet
    package private(set) var configurations = ConfigurationSet()
    /// On the projects and settings that could not be taken into account.
    package private(set) var notes: [Diagnostic] = []
    /// The files that its targets and settings were read from.
    package private(set) var definitionFiles: [FilePath] = []
    /// The one file that it was asked for, if it is not a folder.
    private(set) var onlyFile: FilePath?
    private(set) var folder: FilePath?

    /// With `listsCatalogs`, the targets have the project's own catalogs, and messages give any other by its full path.
    package init(
        targets: [Target], listsCatalogs: Bool = true, unreadable: [Diagnostic] = [],
        unsaved: UnsavedText = UnsavedText()
    ) {
        self.targets = targets.map { target in
            var target = target
            target.settings.unsaved = unsaved
            target.settings.isComplete = true
            return target
        }
        self.unreadable = unreadable
        self.unsaved = unsaved
        catalogs = CatalogSet(
            listed: targets.flatMap(\.files).filter { $0.kind == .catalog }, shortensPaths: !listsCatalogs,
            unsaved: unsaved)
    }

    /// A file of effects, or the files of some `kinds` in a folder and below, in the targets that build them. `settings`
    /// add to each target's own.
    package init(
        at root: FilePath, kinds: Set<FileKind> = FileKind.effects, settings: CompilerSettings = CompilerSettings()
    ) throws {
        func isWanted(_ file: FilePath) -> Bool { file.kind.map(kinds.contains) ?? false }
        let tree =
            try root.isFolder
            ? FileTree(at: root) { isWanted($0) || $0.kind == .appSwift || BuildSystems.isDefinition($0) } : nil
        if tree == nil && !root.holdsEffects {
            try root.requireReadable()
            throw UsageError("'\(root)' is not \(FileKind.effectChoices)")
        }
        // To load a library is to run it, so those of a folder that are no plugins are left out.
        let files = (tree?.files ?? [root]).filter {
            $0.kind != nil && !$0.isManifest && (tree == nil || $0.kind != .library || $0.mentions("stitchfx_entry"))
        }
        let unreadable = (tree?.unreadable ?? []).filter {
            $0.place?.file.kind != .appSwift || kinds.contains(.appSwift)
        }
        if settings.isComplete {
            let target = Target(files: files.filter { tree == nil || isWanted($0) }, settings: settings)
            self.init(
                targets: [target], listsCatalogs: kinds.contains(.catalog), unreadable: unreadable,
                unsaved: settings.unsaved)
        } else {
            try self.init(
                files: files, at: root, definitions: tree?.files.filter(BuildSystems.isDefinition) ?? [],
                kinds: tree == nil ? kinds.union(FileKind.effects) : kinds, settings: settings, unreadable: unreadable)
        }
        onlyFile = tree == nil ? root : nil
        folder = tree == nil ? nil : root
    }

    /// One target of a package, whose files SwiftPM has listed. `folder` is the target's.
    package init(files: [FilePath], ofTargetIn folder: FilePath) throws {
        let unreadable = files.compactMap { path in path.readError.map { Diagnostic(unreadable: path, $0) } }
        let sorted = try Project(
            files: files.filter(\.isReadable), at: folder, definitions: [], kinds: Set(FileKind.allCases),
            settings: CompilerSettings(), unreadable: unreadable)
        let own = sorted.targets.first { $0.files.contains { $0.kind == .metal } }
        var target = Target(
            files: try files.filter { try $0.isReadable && !sorted.configurations.excludes($0) },
            settings: own?.settings ?? CompilerSettings(), kind: own?.kind == .app ? .app : .package)
        target.excluded = try files.filter(sorted.configurations.excludes)

        self.init(targets: [target], unreadable: sorted.unreadable)
        configurations = sorted.configurations
    }

    private init(
        files: [FilePath], at root: FilePath, definitions: [FilePath], kinds: Set<FileKind>, settings: CompilerSettings,
        unreadable: [Diagnostic]
    ) throws {
        let configurations = ConfigurationSet()
        let systems = BuildSystems(
            found: try definitions.filter { try !configurations.excludes($0) },
            above: root.isFolder ? root : root.parent)
        // A file that is named is never excluded.
        let assignment = try TargetAssignment(
            of: files, kinds: kinds, systems: systems, configurations: configurations, excluding: root.isFolder)
        self.init(
            targets: try assignment.targets(given: settings), listsCatalogs: kinds.contains(.catalog),
            unreadable: try unreadable.filter { try !configurations.excludes($0.place?.file ?? root) } + systems.faults,
            unsaved: settings.unsaved)
        self.configurations = configurations
        notes = systems.inputs.notes
        definitionFiles = systems.inputs.paths.sorted() + configurations.paths
    }

    package func files(of kinds: Set<FileKind>) -> [FilePath] {
        targets.flatMap(\.files).filter { $0.kind.map(kinds.contains) ?? false }.uniqued(by: \.self)
    }
}
