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

    /// As `find`, for a command that cannot take a scene. `verb` is what the command does.
    package func findAlone(_ text: String, to verb: String) throws -> ProjectEffect {
        guard try scene(named: text) == nil else {
            throw UsageError("'\(text)' is a scene of many effects; \(verb) one of them")
        }
        return try find(text)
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
        return try bundledEffect(named: name, otherNames: lookup.otherNames)
    }

    private func usersEffect(_ lookup: inout EffectLookup<EffectLoader>) throws -> ProjectEffect? {
        for folder in folders {
            if let effect = try lookup.find(in: Project(at: folder, settings: settings)) { return effect }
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
