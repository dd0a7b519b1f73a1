import EffectModel
import EffectProject
import StaticChecks
import Support

/// One thing that `--fix` added to a catalog.
package struct Repair: Sendable, Encodable {
    /// The kind of thing that was added.
    package enum Addition: String, Sendable, Encodable {
        case entry, parameters, rename, warmup
    }

    package let effect: String
    package let file: FilePath
    package let added: Addition
    /// The params whose defaults nothing in the source gives.
    package var guessed: [String] = []
}

extension ProjectCheck {
    /// Adds the entries, params and warm-ups that are missing and follows renamed params, except where another fault
    /// leaves the effect in doubt.
    package func repair(only name: String? = nil, size: SIMD2<Float>?, progress: @Sendable (Int, Int) -> Void) throws
        -> [Repair]
    {
        let (repairs, editors) = try plannedRepairs(only: name, size: size, progress: progress)
        for var editor in editors { try editor.save() }
        return repairs
    }

    /// As `repair`, with the catalogs edited and not saved.
    package func plannedRepairs(only name: String?, size: SIMD2<Float>?, progress: @Sendable (Int, Int) -> Void)
        throws -> (repairs: [Repair], editors: [CatalogEditor])
    {
        let findings = findings(demandingCatalog: true)
        let hasNoCatalog = findings.contains { $0.code == .notCatalogued && $0.effect == nil }
        func has(_ code: Finding.Code, _ effect: CataloguedEffect) -> Bool {
            guard name ?? effect.name == effect.name else { return false }
            return hasNoCatalog
                ? effect.isEntryTrusted && code != .catalogMismatch
                : findings.contains { $0.code == code && $0.effect == effect.name }
        }
        let proposals = try proposals(
            for: completeness.effects.filter {
                $0.entry == nil ? has(.notCatalogued, $0) : !$0.bound.mismatches.isEmpty && has(.catalogMismatch, $0)
            },
            size: size, progress: progress)

        var editors: [FilePath: CatalogEditor] = [:]
        var repairs: [Repair] = []
        let homes = newCatalogs()
        for effect in completeness.effects {
            let path = homes[effect.declaration.id] ?? effect.catalogPath!
            func add(_ added: Repair.Addition, guessed: [String] = [], _ edit: (inout CatalogEditor) throws -> Void)
                throws
            {
                var editor = try editors[path] ?? CatalogEditor(path: path, unsaved: completeness.index.project.unsaved)
                let before = editor.bytes
                try edit(&editor)
                guard editor.bytes != before else { return }
                editors[path] = editor
                repairs.append(Repair(effect: effect.name, file: path, added: added, guessed: guessed))
            }
            if let proposal = proposals[effect.declaration.id] {
                for (old, new) in effect.bound.renames.sorted(by: <) {
                    try add(.rename) { try $0.rename(old, to: new, in: effect.name) }
                }
                try add(effect.entry == nil ? .entry : .parameters, guessed: proposal.guessedDefaults) {
                    try $0.completeEntry(for: proposal.draft)
                }
            }
            if has(.notWarmed, effect) && !calls.warmed.contains(effect.declaration.id) {
                try add(.warmup) { try $0.addToWarmUp(effect.name) }
            }
        }
        return (repairs, editors.values.sorted { $0.path < $1.path })
    }

    /// Whether `repair` would mend it.
    package func canRepair(_ finding: Finding) -> Bool {
        [.notCatalogued, .notWarmed].contains(finding.code)
            || finding.code == .catalogMismatch
                && completeness.effects.contains { $0.name == finding.effect && !$0.bound.mismatches.isEmpty }
    }

    /// Sweeps each new entry that has an offset to measure, or values that could bring a finding.
    private func proposals(for effects: [CataloguedEffect], size: SIMD2<Float>?, progress: @Sendable (Int, Int) -> Void)
        throws -> [EffectDeclaration.ID: ProposedEntry]
    {
        var all = try effects.map { try ProposedEntry(of: $0, in: self) }
        let swept = all.indices.filter {
            all[$0].effect.entry == nil && (all[$0].draft.description.kind.takesOffset || all[$0].couldBringFinding)
        }
        let requests = swept.map { index in
            var request = sweepRequest(for: all[index].effect, size: size)
            request.draft = all[index].draft
            return (all[index].effect.effect, request)
        }
        for (index, result) in zip(swept, try runner.results(of: requests, progress: progress)) {
            all[index].adjust(to: result)
        }
        return Dictionary(all.map { ($0.effect.declaration.id, $0) }) { first, _ in first }
    }

    /// Where the effects that have no catalog go: each target's in the folder that holds them all. One that shares its name
    /// with another target's gets a catalog beside its file.
    private func newCatalogs() -> [EffectDeclaration.ID: FilePath] {
        let targets = completeness.index.project.targets
        let homeless = completeness.effects.filter { $0.catalogPath == nil }.grouped {
            $0.effect.targets.first { targets[$0].kind != .folder }
        }
        var homes: [EffectDeclaration.ID: FilePath] = [:]
        for effects in homeless {
            let path = FilePath.commonFolder(of: effects.map(\.file)).appending(Catalog.fileName)
            for effect in effects { homes[effect.declaration.id] = path }
        }
        for namesakes in completeness.effects.grouped(by: \.name) where namesakes.count > 1 {
            for effect in namesakes where effect.entry == nil {
                let folder = (homes[effect.declaration.id] ?? effect.catalogPath!).parent.canonical
                let isShared = namesakes.count { $0.file.canonical.relative(to: folder) != nil } > 1
                if isShared { homes[effect.declaration.id] = effect.file.sibling(Catalog.fileName) }
            }
        }
        return homes
    }
}
