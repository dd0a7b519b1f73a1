import EffectModel
import EffectProject
import Support

/// Finds what would stop a target's Metal files from linking as one library.
struct LinkFaults {
    private let index: ProjectIndex
    private let prober: FileProber

    static func findings(in index: ProjectIndex) -> [Finding] {
        let faults = LinkFaults(index: index, prober: FileProber(unsaved: index.project.unsaved))
        return index.project.targets.flatMap { target in
            let files = target.files.filter { $0.kind == .metal }
            let libraries = Dictionary(grouping: files) { target.isWhole ? "" : faults.home(of: $0) }
            return libraries.sorted { $0.key < $1.key }.flatMap {
                faults.duplicates(among: $0.value) + faults.undefined(among: $0.value, isWhole: target.isWhole)
            }
        }
    }

    /// What the files of one library share, where a folder may hold several: their project, and in a package their folder
    /// of `Sources`. A listing in a DocC catalog is never built.
    private func home(of file: FilePath) -> FilePath {
        let folders = file.canonical.parent.ancestors
        if folders.contains(where: { $0.name.hasSuffix(".docc") }) { return file }
        guard let project = project(of: file) else { return "" }
        let isPackage = project.appending("Package.swift").exists
        return folders.first { isPackage && $0.parent == project.appending("Sources") } ?? project
    }

    private func project(of file: FilePath) -> FilePath? { try? prober.answer(to: .project(above: file)).get().first }

    private func duplicates(among files: [FilePath]) -> [Finding] {
        var first: [String: (symbol: Symbols.Symbol, file: FilePath)] = [:]
        var findings: [Finding] = []
        for file in files.uniqued(by: \.canonical) {
            for definition in index.declarations[file]?.symbols.definitions ?? [] where definition.linkage == .external
            {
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

    private func undefined(among files: [FilePath], isWhole: Bool) -> [Finding] {
        let definitions = files.flatMap { index.declarations[$0]?.symbols.definitions ?? [] }
        let exported = Set(definitions.filter(\.linkage.isExported).map(\.symbol.linkName))
        let namesakes = Dictionary(grouping: definitions, by: \.symbol.name)
        // An effect has no symbol, and a file with errors may define any name that it has.
        let effects = Set(files.flatMap { index.declarations[$0]?.names ?? [] })
        let unread = files.filter { index.declarations[$0]?.isComplete != true }.map(
            index.project.unsaved.readIfPossible)
        let read = Set(files.map(\.canonical))
        let references = files.flatMap { file in
            (index.declarations[file]?.symbols.references ?? []).filter { reference in
                let name = reference.declaration.name
                return !exported.contains(reference.declaration.linkName) && !effects.contains(name)
                    && !unread.contains { isMentioned(name, in: $0) }
                    && (isWhole || !mayBeDefined(name, near: file, besides: read))
            }
        }
        return references.uniqued(by: \.declaration.linkName).map { reference in
            let error = reference.undefinedError(namesakes: namesakes[reference.declaration.name] ?? [])
            return Finding(.link, effect: nil, error: error, orAt: reference.use)
        }
    }

    /// A check of one file or folder leaves out others, where drawing would look for a definition.
    private func mayBeDefined(_ name: String, near file: FilePath, besides read: Set<FilePath>) -> Bool {
        let headerFolders = index.declarations[file]?.symbols.headerFolders ?? []
        let searches = [(project(of: file) ?? file.parent, true)] + headerFolders.map { ($0, false) }
        return searches.contains { folder, isDeep in
            let found = try? prober.answer(to: .metalFiles(folder: folder, isDeep: isDeep, mentioning: name)).get()
            return found?.contains { !read.contains($0.canonical) } ?? true
        }
    }
}
