import EffectLoader
import EffectModel
import EffectProject
import Support

/// The effects that a golden run draws, and the failures that are known before any is drawn.
package struct GoldenSelection {
    package private(set) var effects: [ProjectEffect] = []
    package private(set) var chains: [FoundChain<ProjectEffect>] = []
    package private(set) var failures: [GoldenResult] = []

    /// With no `patterns`, every effect is chosen.
    package init(
        at root: FilePath, settings: CompilerSettings, matching patterns: [String], store: GoldenStore,
        loader: EffectLoader
    ) throws {
        func isChosen(_ name: String) -> Bool { patterns.isEmpty || patterns.contains { Self.matches($0, name) } }
        try root.requireReadable()
        let project = try Project(at: root, settings: settings)
        let steps = try (project.chainNames.filter(isChosen) + patterns).flatMap {
            try project.chain(named: $0)?.entry.steps.map(\.effect) ?? []
        }
        let index = try ProjectIndex(
            of: project, reader: loader, asOneLibrary: true,
            plugins: { _ in patterns.isEmpty ? nil : patterns + steps })
        var declared: [String] = []
        var broken: [FilePath] = []
        for item in index.items {
            switch item {
            case .effect(let effect):
                declared.append(effect.name)
                if isChosen(effect.name) { effects.append(effect) }
            case .unloaded(let name): declared.append(name)
            case .duplicate(let duplicate) where isChosen(duplicate.name):
                let error = duplicate.error("a second '\(duplicate.name)' cannot share the first's goldens; rename it")
                fail(error, effect: duplicate.name, in: duplicate.second.file)
            case .duplicate, .note: break
            case .unstitchable(let function, let file):
                declared.append(function.name)
                if isChosen(function.name) { fail(function.reason, effect: function.name, in: file) }
            case .broken(let file, let error):
                broken.append(file)
                if patterns.isEmpty || patterns.contains(where: { Self.mayDeclare(file, $0) }) {
                    fail(error, effect: nil, in: file)
                }
            case .unreadable(let error): fail(error, effect: nil, in: error.place?.file ?? root)
            }
        }
        func mayBeBroken(_ name: String) -> Bool {
            !index.project.unreadable.isEmpty || broken.contains { Self.mayDeclare($0, name) }
        }

        let named = loader.addingUsage(to: index.effects.filter { steps.contains($0.name) })
        declared += project.chainNames
        chains = project.chains(of: named + index.effects.filter { !steps.contains($0.name) }).filter {
            isChosen($0.name)
        }

        // One file's goldens share their folder with its neighbours'.
        let gone = root.isFolder ? store.effects.filter { !declared.contains($0) && !mayBeBroken($0) } : []
        effects = loader.addingUsage(to: effects) { store.parameters(setFor: $0.name) }
        failures += gone.filter(isChosen).map { store.orphan($0, notIn: root) }
        for pattern in patterns
        where !mayBeBroken(pattern) && !(declared + gone).contains(where: { Self.matches(pattern, $0) }) {
            throw UsageError(unknown: "effect", pattern, among: declared)
        }
        if effects.isEmpty && chains.isEmpty && failures.isEmpty {
            throw Diagnostic("'\(root)' has no [[stitchable]] function")
        }
    }

    private mutating func fail(_ error: any Error, effect: String?, in file: FilePath) {
        failures.append(GoldenResult(status: .error, group: effect, file: file, message: "\(error)"))
    }

    /// Namespaces may be left off.
    private static func matches(_ pattern: String, _ name: String) -> Bool {
        glob(pattern, matches: name) || glob("*::\(pattern)", matches: name)
    }

    /// Whether a file that does not compile has a word that answers to the name.
    private static func mayDeclare(_ source: FilePath, _ pattern: String) -> Bool {
        let name = String(pattern.split(separator: ":").last ?? "")
        let words = ((try? readFile(at: source)) ?? []).split { !$0.isInWord }.map {
            String(decoding: $0, as: UTF8.self)
        }
        return (words + [source.nativeEffectName].compactMap(\.self)).contains { matches(name, $0) }
    }
}
