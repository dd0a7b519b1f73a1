import EffectModel
import EffectProject
import Support

/// Finds what would stop a target's Metal files from linking as one library.
struct LinkFaults {
    private let target: Target
    private let declarations: [FilePath: Declarations]
    private let files: [FilePath]
    private let unsaved: UnsavedText
    private let prober: FileProber

    static func findings(in index: ProjectIndex) -> [Finding] {
        let unsaved = index.project.unsaved
        let prober = FileProber(unsaved: unsaved)
        return zip(index.project.targets, index.declarationsByTarget).filter { $0.0.kind != .unbuilt }.flatMap {
            target, declarations in
            let files = target.files.filter { $0.kind == .metal }
            let faults = LinkFaults(
                target: target, declarations: declarations, files: files, unsaved: unsaved, prober: prober)
            return faults.duplicates + faults.undefined
        }
    }

    private var duplicates: [Finding] {
        var first: [String: (symbol: Symbols.Symbol, file: FilePath)] = [:]
        var findings: [Finding] = []
        for file in files.uniqued(by: \.canonical) {
            for definition in declarations[file]?.symbols.definitions ?? [] where definition.linkage == .external {
                let symbol = definition.symbol
                let other = first.memoized(symbol.linkName) { (symbol, file) }
                guard other.file != file else { continue }
                let isInHeader = other.symbol.place.canonical == symbol.place.canonical
                let message =
                    isInHeader
                    ? "'\(symbol.name)' is defined in a header that \(other.file) and \(file) both include, "
                        + "and they link as one library; make it 'inline' or 'static'"
                    : "'\(symbol.name)' is defined in two files that link as one library; "
                        + "make each 'static', or keep one and declare it in a header"
                let note = Diagnostic("the other definition is here", at: other.symbol.place, severity: .note)
                findings.append(Finding(.link, effect: nil, at: symbol.place, message, notes: isInHeader ? [] : [note]))
            }
        }
        return findings.uniqued(by: \.place.canonical)
    }

    private var undefined: [Finding] {
        let definitions = files.flatMap { declarations[$0]?.symbols.definitions ?? [] }
        let exported = Set(definitions.filter(\.linkage.isExported).map(\.symbol.linkName))
        let namesakes = Dictionary(grouping: definitions, by: \.symbol.name)
        // An effect has no symbol, and a file with errors may define any name that it has.
        let effects = Set(files.flatMap { declarations[$0]?.names ?? [] })
        let unread = files.filter { declarations[$0]?.isComplete != true }.map(unsaved.readIfPossible)
        let references = files.flatMap { file in
            (declarations[file]?.symbols.references ?? []).filter { reference in
                let name = reference.declaration.name
                return !exported.contains(reference.declaration.linkName) && !effects.contains(name)
                    && !unread.contains { isMentioned(name, in: $0) } && !mayBeDefinedElsewhere(name, usedIn: file)
            }
        }
        return references.uniqued(by: \.declaration.linkName).map { reference in
            let error = reference.undefinedError(namesakes: namesakes[reference.declaration.name] ?? [])
            return Finding(.link, effect: nil, error: error, orAt: reference.use)
        }
    }

    /// A check of one file or folder leaves out others. With no project, they are those where drawing would look.
    private func mayBeDefinedElsewhere(_ name: String, usedIn file: FilePath) -> Bool {
        guard target.kind == .folder else { return target.otherMetal.contains { $0.mentions(name) } }
        let read = Set(files.map(\.canonical))
        let project = try? prober.answer(to: .project(above: file)).get().first
        let headerFolders = declarations[file]?.symbols.headerFolders ?? []
        return ([(project ?? file.parent, true)] + headerFolders.map { ($0, false) }).contains { folder, isDeep in
            let found = try? prober.answer(to: .metalFiles(folder: folder, isDeep: isDeep, mentioning: name)).get()
            return found?.contains { !read.contains($0.canonical) } ?? true
        }
    }
}
