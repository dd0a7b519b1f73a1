import EffectModel
import Support

/// What a project's files declare, under the rule of `EffectNames`. A fault in one file hides no other.
package struct ProjectIndex: Sendable {
    /// One thing that was found.
    package enum Item: Sendable {
        case effect(ProjectEffect)
        /// The name of an effect whose plugin was not loaded.
        case unloaded(String)
        case duplicate(EffectNames.Duplicate)
        case unstitchable(Declarations.Unstitchable, file: FilePath)
        case note(Diagnostic)
        case broken(file: FilePath, any Error)
        case unreadable(Diagnostic)
    }

    /// A file as some targets compile it.
    private struct Unit {
        let file: FilePath
        let settings: CompilerSettings
        let targets: [Int]
    }

    /// Gives patterns for the effects that are wanted of a plugin, or nil for all. It is loaded only if it may have one.
    package typealias PluginFilter = @Sendable (_ plugin: FilePath) throws -> [String]?

    package let project: Project
    /// What could not be read, and then what each file gave: sources first, and libraries last.
    package private(set) var items: [Item]
    /// Of each file that was read, as its first target compiles it.
    package private(set) var declarations: [FilePath: Declarations] = [:]
    package private(set) var declarationsByTarget: [[FilePath: Declarations]]

    /// One for each function, however many targets have it.
    package var effects: [ProjectEffect] {
        items.compactMap { if case .effect(let effect) = $0 { effect } else { nil } }
    }

    /// Reads the files of effects that `isIncluded`, on every core. With `asOneLibrary`, no two targets may share a name.
    package init(
        of project: Project, reader: any DeclarationReader, asOneLibrary: Bool = false,
        plugins wanted: PluginFilter = { _ in nil },
        where isIncluded: (FilePath, Target) -> Bool = { _, _ in true }
    ) throws {
        self.project = project
        items = project.unreadable.map(Item.unreadable)
        declarationsByTarget = project.targets.map { _ in [:] }
        var members: [(file: FilePath, target: Int)] = []
        for (number, target) in project.targets.enumerated() {
            let files = target.files.filter { $0.holdsEffects && isIncluded($0, target) }
            try reader.prepare(toRead: files, settings: target.settings)
            members += files.map { ($0, number) }
        }
        let units = members.grouped(by: \.file).flatMap { $0.grouped { project.targets[$0.target].settings } }.map {
            Unit(file: $0[0].file, settings: project.targets[$0[0].target].settings, targets: $0.map(\.target))
        }
        var names = EffectNames(isOneLibrary: asOneLibrary)
        for group in EffectNames.inOrder(units, file: \.file) {
            // Plugins take longest to read, so they start first.
            let started =
                group.indices.filter { group[$0].file.isPlugin } + group.indices.filter { !group[$0].file.isPlugin }
            let results = started.map { group[$0] }.concurrentResults { [names] unit -> Declarations? in
                let file = unit.file
                if file.isPlugin, var patterns = try wanted(file) {
                    if file.kind == .library { patterns.removeAll(where: names.hasSource) }
                    guard !patterns.isEmpty, try reader.plugin(file, mayDeclare: patterns) else { return nil }
                }
                return try reader.declarations(in: file, settings: unit.settings)
            }
            for (position, result) in zip(started, results).sorted(by: { $0.0 < $1.0 }) {
                add(result, of: group[position], names: &names)
            }
        }
        for index in items.indices {
            guard case .effect(var effect) = items[index] else { continue }
            effect.targets = names.targets(having: effect.name, at: effect.place)
            items[index] = .effect(effect)
        }
    }

    /// Reads one file of effects, and throws its error if it has one.
    package init(ofFile path: FilePath, settings: CompilerSettings = CompilerSettings(), reader: any DeclarationReader)
        throws
    {
        try path.requireReadable()
        if path.isFolder { throw Diagnostic(cannot: "read", path, .isAFolder) }
        try self.init(of: Project(at: path, settings: settings), reader: reader)
        try requireNoBrokenFile()
    }

    /// Throws the first file's error, if any has one.
    package func requireNoBrokenFile() throws {
        for case .broken(_, let error) in items { throw error }
    }

    /// Calls `visit` with each effect, and `report` with each note and each fault, those of `visit` too. A fault stops
    /// nothing else. Returns whether there was none.
    package func forEachEffect(
        report: (Diagnostic) -> Void,
        wordingDuplicates wording: (EffectNames.Duplicate) -> Diagnostic = { $0.diagnostic },
        _ visit: (ProjectEffect) throws -> Void
    ) -> Bool {
        // Many effects may trip on one header or catalog.
        var reported: Set<Diagnostic> = []
        for item in items {
            do {
                switch item {
                case .effect(let effect): try visit(effect)
                case .note(let note): report(note)
                case .unloaded: break
                case .duplicate(let duplicate): throw wording(duplicate)
                case .unstitchable(let function, _): throw function.reason
                case .broken(_, let error): throw error
                case .unreadable(let error): throw error
                }
            } catch {
                error.diagnostics.filter { reported.insert($0).inserted }.forEach(report)
            }
        }
        return reported.isEmpty
    }

    /// Nil declarations are those of a plugin that was not loaded.
    private mutating func add(
        _ result: Result<Declarations?, any Error>, of unit: Unit, names: inout EffectNames
    ) {
        let file = unit.file
        func add(_ item: Item, named name: String, at place: SourcePlace) {
            switch names.add(name, at: place, from: file, in: unit.targets) {
            case .new: items.append(item)
            case .repeated: break
            case .duplicate(let duplicate): items.append(.duplicate(duplicate))
            }
        }
        switch result {
        case .failure(let error): items.append(.broken(file: file, error))
        case .success(nil):
            if let name = file.fixedEffectName { add(.unloaded(name), named: name, at: SourcePlace(file: file)) }
        case .success(let declared?):
            for target in unit.targets { declarationsByTarget[target][file] = declared }
            if declarations[file] == nil {
                declarations[file] = declared
                items += declared.notes.map(Item.note) + declared.unstitchable.map { .unstitchable($0, file: file) }
            }
            for declaration in declared.effects {
                let effect = ProjectEffect(
                    declaration: declaration, file: file, settings: unit.settings, project: project)
                add(.effect(effect), named: effect.name, at: effect.place)
            }
        }
    }
}
