import EffectLoader
import EffectModel
import EffectProject
import Support

/// Resolves an `EFFECT` of the command line: a name, a file with one effect, or `FILE:NAME`.
package struct EffectFinder {
    /// The folder of the user's own effects, if the current folder has one.
    package static var localFolder: FilePath? { FilePath("Effects").isFolder ? "Effects" : nil }

    package let loader: EffectLoader
    private let folders: [FilePath]
    private let settings: CompilerSettings
    /// The params that the user sets.
    private let chosenNames: Set<String>
    private let projects = Locked<[FilePath: Project]>([:])

    /// A name is looked for in the options' folders, then in `localFolder`, and then among the bundled effects.
    package init(loader: EffectLoader, options: RenderOptions) throws {
        let folders = options.effectFolders
        if let stray = folders.first(where: { !$0.isFolder }) {
            throw UsageError("--effects takes a folder, and '\(stray)' is not one")
        }
        self.loader = loader
        self.folders = folders + [Self.localFolder].compactMap(\.self)
        settings = options.engine.compiler
        chosenNames = options.chosenNames
    }

    /// As `find`, where the text may also be a chain's name, or `catalog.json:NAME`.
    func steps(_ text: String) throws -> [FoundStep] {
        guard let (entry, project) = try chain(text) else { return [FoundStep(effect: try find(text))] }
        let declared = try entry.steps.uniqued(by: \.effect).map { step in
            var lookup = lookup(step.effect)
            guard let effect = try lookup.find(in: project), effect.name == step.effect else {
                throw Diagnostic(unknown: "effect", step.effect, among: lookup.otherNames, at: step.place)
            }
            return effect
        }
        let informed = loader.addingUsage(to: declared) { _ in chosenNames }
        let effects = entry.steps.map { step in informed.first { $0.name == step.effect }! }
        let chain = try BoundChain(entry, effects: effects.map { try $0.bound() })
        return effects.enumerated().map { FoundStep(effect: $1, chain: (chain, $0)) }
    }

    /// The chain, and the project that has its steps.
    private func chain(_ text: String) throws -> (entry: CatalogChain, project: Project)? {
        func chain(named name: String, in folder: FilePath, settings: CompilerSettings) throws -> (
            CatalogChain, Project
        )? {
            let own = try project(at: folder, settings: settings)
            guard let (entry, catalog) = try own.chain(named: name) else { return nil }
            return (
                entry,
                try project(
                    at: catalog.parent.canonical == folder.canonical ? folder : catalog.parent, settings: settings)
            )
        }
        if let colon = text.lastIndex(of: ":"), case let path = FilePath("\(text[..<colon])"), path.kind == .catalog {
            let name = String(text[colon...].dropFirst())
            try path.requireReadable()
            let chains = try Catalog(readFile(at: path), file: path).chains
            guard let entry = chains.first(where: { $0.name == name }) else {
                throw UsageError(unknown: "chain", name, among: chains.map(\.name))
            }
            return (entry, try project(at: path.parent, settings: settings))
        }
        guard text.utf8.allSatisfy(\.isInWord) else { return nil }
        for folder in folders {
            if let found = try chain(named: text, in: folder, settings: settings) { return found }
        }
        var lookup = lookup(text)
        guard Self.bundledChainNames.contains(text), try usersEffect(&lookup) == nil else { return nil }
        return try chain(named: text, in: loader.bundledFolder(settings: settings), settings: settings.completed)
    }

    private static let bundledChainNames = PrebuiltEffects.sources.filter { FilePath($0.path).kind == .catalog }.flatMap
    {
        ((try? Catalog(Array($0.contents), file: FilePath($0.path)).chains) ?? []).map(\.name)
    }

    private func project(at folder: FilePath, settings: CompilerSettings) throws -> Project {
        try projects.withLock { try $0.memoized(folder) { try Project(at: folder, settings: settings) } }
    }

    /// The effect has what its app's Swift says of it.
    func find(_ text: String) throws -> ProjectEffect {
        loader.addingUsage(to: [try declared(text)]) { _ in chosenNames }[0]
    }

    private func declared(_ text: String) throws -> ProjectEffect {
        let path = FilePath(text)
        if !path.holdsEffects,
            let colon = text.indices.last(where: { text[$0] == ":" && FilePath("\(text[..<$0])").holdsEffects })
        {
            return try effect(named: String(text[colon...].dropFirst()), inFile: "\(text[..<colon])")
        }
        guard text.contains("/") || text.contains(".") else { return try effect(named: text) }
        if path.isFolder {
            throw UsageError("'\(text)' is a folder; name one of its effects, with --effects '\(text)'")
        }
        return try onlyEffect(in: path)
    }

    /// As `find`, for a command that cannot take a scene or a chain. `verb` is what the command does.
    package func findAlone(_ text: String, to verb: String) throws -> ProjectEffect {
        try refuseScene(text, to: verb)
        guard try chain(text) == nil else { throw UsageError("'\(text)' is a chain of effects; \(verb) one of them") }
        return try find(text)
    }

    package func refuseScene(_ text: String, to verb: String) throws {
        guard try scene(named: text) == nil else {
            throw UsageError("'\(text)' is a scene of many effects; \(verb) one of them")
        }
    }

    /// Nil if there is none, or if an effect of the user's has its name.
    func scene(named name: String) throws -> SceneKind? {
        var lookup = lookup(name)
        guard let scene = SceneKind(rawValue: name), try usersEffect(&lookup) == nil else { return nil }
        return scene
    }

    /// `otherNames` are suggested, with the bundled ones, if there is no such effect.
    func bundledEffect(named name: String, otherNames: [String] = []) throws -> ProjectEffect {
        var lookup = lookup(name)
        let bundled = try Project(at: loader.bundledFolder(settings: settings), settings: settings.completed)
        if let effect = try lookup.find(in: bundled, namesAreSpelledOut: true) { return effect }
        let names = otherNames + lookup.otherNames + SceneKind.allCases.map(\.rawValue)
        throw UsageError(unknown: "effect", name, among: names.uniqued(by: \.self))
    }

    private func onlyEffect(in path: FilePath) throws -> ProjectEffect {
        let index = try index(ofFile: path)
        let declared = index.declarations[path]!
        guard let first = index.effects.first else {
            guard declared.unstitchable.isEmpty else { throw Diagnostics(declared.unstitchable.map(\.reason)) }
            throw Diagnostic(
                "no effect here; mark a function [[stitchable]]", at: SourcePlace(file: path), notes: declared.notes)
        }
        guard declared.names.count == 1 else {
            let all = declared.names.joined(separator: ", ")
            throw UsageError(
                "'\(path)' has \(declared.names.count) effects (\(all)); choose one, as in '\(path):\(first.name)'")
        }
        return first
    }

    private func effect(named name: String, inFile path: FilePath) throws -> ProjectEffect {
        var lookup = lookup(name)
        guard let effect = try lookup.find(in: index(ofFile: path)) else {
            throw UsageError(unknown: "effect", name, among: lookup.otherNames)
        }
        return effect
    }

    private func effect(named name: String) throws -> ProjectEffect {
        var lookup = lookup(name)
        if let effect = try usersEffect(&lookup) { return effect }
        guard SceneKind(rawValue: name) == nil else {
            throw UsageError("'\(name)' is a scene, which can only start a chain; put it first")
        }
        let chains = try folders.flatMap { try project(at: $0, settings: settings).chainNames } + Self.bundledChainNames
        return try bundledEffect(named: name, otherNames: lookup.otherNames + chains)
    }

    private func usersEffect(_ lookup: inout EffectLookup<EffectLoader>) throws -> ProjectEffect? {
        for folder in folders {
            if let effect = try lookup.find(in: project(at: folder, settings: settings)) { return effect }
        }
        return nil
    }

    private func index(ofFile path: FilePath) throws -> ProjectIndex {
        let index = try ProjectIndex(ofFile: path, settings: settings, reader: loader)
        for fault in index.project.unreadable { loader.warn(fault.with(.warning)) }
        return index
    }

    private func lookup(_ name: String) -> EffectLookup<EffectLoader> {
        EffectLookup(name, reader: loader, warn: loader.warn)
    }

}
