import EffectModel
import Support

/// Finds the definition of what a file only declares. Xcode links all of a target's Metal files. This searches the
/// file's own folder, then those of its headers, then those below its own, then the rest of its project.
final class Linker {
    /// The places to search, in order.
    private enum Scope: CaseIterable { case ownFolder, headerFolders, below, project }

    private let reader: MetalReader
    private let main: TranslationUnit
    private let recorder: DependencyRecorder
    private var neighbours: [FilePath: (unit: TranslationUnit, errors: [Diagnostic])] = [:]

    init(_ main: TranslationUnit, reader: MetalReader, recorder: DependencyRecorder) {
        self.main = main
        self.reader = reader
        self.recorder = recorder
    }

    func definition(of declaration: Node, usedAt use: Node) throws -> Node {
        if let own = declaration.unit.definition(of: declaration) ?? Self.export(of: declaration, in: main) {
            return own
        }
        var errors: [Diagnostic] = []
        var namesakes: [Symbols.Definition] = []
        search: for scope in Scope.allCases {
            var found: [Node] = []
            for path in try candidates(for: declaration, in: scope) {
                let neighbour = try neighbours[path] ?? reader.parse(path, recorder: recorder)
                neighbours[path] = neighbour
                if errors.isEmpty { errors = neighbour.errors }
                guard let definition = Self.export(of: declaration, in: neighbour.unit) else {
                    namesakes += neighbour.unit.definitions.filter { $0.name == declaration.name }.compactMap(
                        \.asDefinition)
                    continue
                }
                guard neighbour.errors.isEmpty else {
                    // Searching further might pick another definition in place of this broken one.
                    errors = neighbour.errors
                    break search
                }
                found.append(definition)
            }
            // A header's inline function is defined in every file that includes it.
            let places = found.compactMap(\.place).uniqued(by: \.canonical)
            guard places.count <= 1 else {
                let notes = places.sorted { $0.description < $1.description }.map {
                    Diagnostic("one definition is here", at: $0, severity: .note)
                }
                throw Diagnostic("'\(declaration.name)' is defined in more than one file", at: use.place, notes: notes)
            }
            if let definition = found.first { return definition }
        }
        guard let symbol = declaration.symbol, let place = use.place else {
            throw use.unsupported("'\(declaration.name)' here")
        }
        let missing = Symbols.Reference(to: symbol, at: place).undefinedError(namesakes: namesakes)
        guard errors.isEmpty else { throw Diagnostics([missing] + errors) }
        throw missing
    }

    private static func export(of declaration: Node, in unit: TranslationUnit) -> Node? {
        guard let linkName = declaration.symbol?.linkName,
            declaration[.storageClass] != "static" || declaration.scope.isRecord
        else { return nil }
        return unit.definitions.first {
            $0.name == declaration.name && $0.symbol?.linkName == linkName && $0.linkage.isExported
        }
    }

    /// The other files that have the declaration's name in them. Every look at the disk goes through the recorder, so
    /// that the cache and a watcher notice when the answer changes.
    private func candidates(for declaration: Node, in scope: Scope) throws -> [FilePath] {

        let unit = declaration.unit
        let folders =
            switch scope {
            case .ownFolder, .below: [unit.path.parent]
            case .headerFolders: Set(unit.includes.map(\.parent)).sorted()
            case .project: try recorder.answer(to: .project(above: unit.path)).get()
            }
        let isDeep = scope == .below || scope == .project
        let passedOver = [unit.path, main.path].map(\.canonical) + reader.settings.outsiders
        return try folders.flatMap {
            try recorder.answer(to: .metalFiles(folder: $0, isDeep: isDeep, mentioning: declaration.name)).get()
        }.filter { !passedOver.contains($0.canonical) }
    }
}
