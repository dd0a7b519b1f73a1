import EffectModel
import Support

/// Sorts files into the targets that build them.
struct TargetAssignment {
    /// What the files of one target that no project defines have in common.
    private struct Group: Hashable {
        var kind = Target.Kind.folder
        var folder: PathKey?
    }

    private let systems: BuildSystems
    private let configurations: ConfigurationSet
    private var defined: [Target]
    private var others: [(group: Group, target: Target)] = []

    /// `files` may have Swift that is not of the `kinds` wanted.
    init(
        of files: [FilePath], kinds: Set<FileKind>, systems: BuildSystems, configurations: ConfigurationSet,
        excluding: Bool
    ) throws {
        self.systems = systems
        self.configurations = configurations
        defined = systems.targets.map { definition in
            var target = Target(files: [], settings: definition.settings, kind: definition.kind)
            target.definition = definition
            return target
        }
        let placed = files.map { file -> (file: FilePath, key: PathKey?, owners: [Int]) in
            guard !systems.inputs.paths.isEmpty, file.kind == .metal || file.kind == .appSwift else {
                return (file, nil, [])
            }
            let keys = [file.parent.canonical.appending(file.name), file.canonical].map(PathKey.init)
            return (
                file, keys[0], systems.targets.indices.filter { keys.contains(where: systems.targets[$0].contains) }
            )
        }
        // A folder that no target reaches into is a plain one, whatever is above it.
        let isAnyBuilt = placed.contains { !$0.owners.isEmpty }
        for (file, key, owners) in placed {
            let isExcluded = try excluding && configurations.excludes(file)
            func add(to target: inout Target) {
                guard !isExcluded else { return target.excluded.append(file) }
                if file.kind.map(kinds.contains) == true { target.files.append(file) }
                if file.kind == .appSwift { target.swift.append(file) }
            }
            for owner in owners { add(to: &defined[owner]) }
            guard owners.isEmpty else { continue }
            let group = key.map { self.group(of: $0, isAnyBuilt: isAnyBuilt) } ?? Group()
            if !others.contains(where: { $0.group == group }) {
                others.append((group, Target(files: [], kind: group.kind)))
            }
            add(to: &others[others.firstIndex { $0.group == group }!].target)
        }
    }

    /// The flags in `given` come first, then the configuration's, and then the project's.
    func targets(given: CompilerSettings) throws -> [Target] {
        let all = defined + others.map(\.target)
        let metal = defined.isEmpty ? [] : Set(all.flatMap(\.files).filter { $0.kind == .metal })
        return try all.map { target in
            var target = target
            let configuration = try target.files.first { $0.kind == .metal }.flatMap(configurations.applying)
            target.settings = given.overriding(
                (configuration?.settings ?? CompilerSettings()).overriding(target.settings))
            if target.definition != nil {
                target.settings.outsiders = metal.subtracting(target.files).map(\.canonical).sorted()
            }
            return target
        }
    }

    private func group(of file: PathKey, isAnyBuilt: Bool) -> Group {
        guard let home = systems.home(of: file) else { return Group() }
        guard !home.isKnown else { return isAnyBuilt ? Group(kind: .unbuilt) : Group() }
        // Folders of `Sources` are kept apart, so that nothing is called a duplicate that may be none.
        let sources = home.folder.path.appending("sources")
        return Group(folder: file.ancestors.dropFirst().first { $0.path.parent == sources } ?? home.folder)
    }
}
