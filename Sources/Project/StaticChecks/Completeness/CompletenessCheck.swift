import EffectModel
import EffectProject
import Support

/// Checks a project's effects against its catalogs. One fault gives one finding, and hides no other.
package struct CompletenessCheck: Sendable {
    /// Metal's, and then the plugins'.
    package private(set) var effects: [CataloguedEffect] = []
    package let index: ProjectIndex
    let declared: DeclarationFaults
    let catalogs: CatalogFaults
    private(set) var foundChains: [FoundChain<CataloguedEffect>] = []

    package init(_ index: ProjectIndex) throws {
        self.index = index
        declared = DeclarationFaults(in: index)
        catalogs = CatalogFaults(in: index)
        let ordered = index.effects.filter { !$0.file.isPlugin } + index.effects.filter(\.file.isPlugin)
        effects = try ordered.map {
            try CataloguedEffect(
                $0, catalogs: catalogs.files(applyingTo: $0.file), isNameShared: declared.faultyNames.contains($0.name))
        }
        foundChains = index.project.chains(of: effects)
    }

    /// `warmedInSwift` are the effects that Swift code reaches with `compile(as:)`. Without `demandingCatalog`, nothing is
    /// asked of an effect that no catalog applies to.
    package func findings(warmedInSwift: Set<EffectDeclaration.ID> = [], demandingCatalog: Bool = true) -> [Finding] {
        let strays = strayNames(warmedInSwift: warmedInSwift)
        var findings = declared.findings + catalogs.findings + effects.compactMap(\.mismatch) + strays.map(\.finding)
        findings += chainFindings + pictureFindings
        let settled = effects.filter { !$0.isUnsettled && (demandingCatalog || $0.catalogPath != nil) }
        guard !catalogs.files.isEmpty else {
            return (findings + (catalogs.findings.isEmpty ? Self.missingCatalog(for: settled) : [])).sortedByPlace()
        }
        for effect in settled {
            let misspellings = strays.filter { $0.meant == effect.name }
            if effect.entry == nil && !misspellings.contains(where: \.isEntry) { findings.append(effect.notCatalogued) }
            if !effect.isWarmed(orIn: warmedInSwift) && !misspellings.contains(where: \.isWarmUp) {
                findings.append(effect.notWarmed)
            }
        }
        return findings.sortedByPlace()
    }

    /// The reason that its effect's entry gives for letting a finding pass.
    package func waiver(for finding: Finding) -> String? {
        effects.first { $0.name == finding.effect && $0.file == finding.effectFile ?? $0.file }?.entry?.waivers[
            finding.code]
    }

    /// The names of the effects that the catalogs warm, in the order that they do.
    package func warmUpList() throws -> [String] {
        try index.project.catalogs.warmUpOrder(of: effects.map(\.effect)).map(\.name)
    }

    /// Whether `name` is unstitchable, is declared twice, or may be in a file that does not compile. That has its
    /// finding, so a use of the name should get no other.
    package func isInDoubt(_ name: String) -> Bool { declared.isInDoubt(name) }

    private static func missingCatalog(for effects: [CataloguedEffect]) -> [Finding] {
        guard let first = effects.first else { return [] }
        let count = effects.count - 1
        let others = count == 0 ? "" : " and \(count) other effect\(count == 1 ? "" : "s")"
        let message =
            "there is no \(Catalog.fileName) for '\(first.name)'\(others); "
            + "'stitchfx check --fix' writes one, with entries and a warm-up list"
        return [Finding(.notCatalogued, effect: nil, at: first.declaration.place, message)]
    }
}
