import EffectModel
import EffectProject
import Support

/// A declared effect, and how it stands with its catalogs.
package struct CataloguedEffect: Sendable {
    package let effect: ProjectEffect
    /// Bound without its entry, if that cannot be made to fit.
    package let bound: BoundEffect
    /// As written, whether it fits or not.
    package let entry: CatalogEntry?
    /// The catalog that has its entry, or else the nearest.
    package let catalogPath: FilePath?
    let mismatch: Finding?
    /// One of its catalogs is broken, or its name is taken twice.
    let isUnsettled: Bool
    private let isInWarmUpList: Bool

    package var declaration: EffectDeclaration { effect.declaration }
    package var name: String { effect.name }
    package var file: FilePath { effect.file }

    /// False if the entry disagrees with the signature, or a fault elsewhere leaves it unknown which entry is meant.
    package var isEntryTrusted: Bool { mismatch == nil && !isUnsettled }

    /// The kind that its entry gives, which tells a fill from a colour effect.
    var settledKind: EffectKind? { entry != nil && isEntryTrusted ? bound.signature.kind : nil }

    init(_ effect: ProjectEffect, catalogs files: [CatalogFile], isNameShared: Bool) throws {
        let declaration = effect.declaration
        let catalogs = files.map { try? $0.contents.get() }
        let home = catalogs.firstIndex { $0?.entriesByName[effect.name] != nil }
        let entries = home.flatMap { catalogs[$0]?.entriesByName[effect.name] } ?? []
        self.effect = effect
        entry = entries.first
        catalogPath = (home.map { files[$0] } ?? files.first)?.path
        isInWarmUpList = catalogs.contains { $0?.warmUpPositions[effect.name] != nil }
        isUnsettled = isNameShared || entries.count > 1 || catalogs.contains { $0 == nil }

        var fault: (any Error)?
        switch Result(catching: { try BoundEffect(declaration, entry: entries.first) }) {
        case .success(let joined):
            bound = joined
            if !joined.mismatches.isEmpty { fault = Diagnostics(joined.mismatches) }
        case .failure(let error):
            bound = try BoundEffect(declaration)
            fault = error
        }
        mismatch = (isUnsettled ? nil : fault).map { fault in
            var finding = Finding(.catalogMismatch, effect: effect.name, error: fault, orAt: declaration.place)
            if !finding.notes.contains(declaration.note) { finding.notes.append(declaration.note) }
            return finding
        }
    }

    func isWarmed(orIn warmedInSwift: Set<EffectDeclaration.ID>) -> Bool {
        isInWarmUpList || warmedInSwift.contains(declaration.id)
    }

    var notCatalogued: Finding {
        let message =
            "'\(name)' is not catalogued; add its entry to \"effects\" in \(catalogToEdit), or run 'stitchfx check --fix'"
        return Finding(.notCatalogued, effect: name, at: declaration.place, message)
    }

    var notWarmed: Finding {
        let message =
            "'\(name)' is not warmed, so its first frame waits for the compiler; "
            + "add \"\(name)\" to \"warmup\" in \(catalogToEdit), or call compile(as:) on it"
        return Finding(.notWarmed, effect: name, at: declaration.place, message)
    }

    private var catalogToEdit: String { catalogPath?.string ?? "a \(Catalog.fileName) in its folder or above" }
}
