import EffectModel
import EffectProject
import Support

/// A name in a catalog that no function of the catalog's folder has.
struct StrayName {
    let finding: Finding
    /// The effect that it is a misspelling of, which is then not told of what it lacks.
    let meant: String?
    let isEntry, isWarmUp: Bool
}

extension CompletenessCheck {
    func strayNames(warmedInSwift: Set<EffectDeclaration.ID>) -> [StrayName] {
        catalogs.files.filter(\.isListed).flatMap { file -> [StrayName] in
            guard let catalog = try? file.contents.get() else { return [] }
            let below = index.declarations.filter {
                index.project.catalogs.files(applyingTo: $0.key).contains { $0.location == file.location }
            }
            var seen = Set(below.values.flatMap(\.names))
            let mentions = catalog.entries.map { (name: $0.name, place: $0.place) } + catalog.warmup
            return mentions.filter { seen.insert($0.name).inserted && !isInDoubt($0.name) && !isInOtherFile($0.name) }
                .map {
                    stray($0.name, at: $0.place, in: catalog, warmedInSwift: warmedInSwift)
                }
        }
    }

    /// Whether a file that is excluded may declare it.
    func isInOtherFile(_ name: String) -> Bool {
        index.project.targets.contains { $0.excluded.contains { $0.holdsEffects && $0.spells(effect: name) } }
    }

    private func stray(
        _ name: String, at place: SourcePlace, in catalog: Catalog, warmedInSwift: Set<EffectDeclaration.ID>
    )
        -> StrayName
    {
        let isEntry = catalog.entriesByName[name] != nil
        let warmUp = catalog.warmup.first { $0.name == name }?.place
        let lacking = effects.filter { isEntry ? $0.entry == nil : !$0.isWarmed(orIn: warmedInSwift) }
        let nearest = nearestName(to: name, among: lacking.map(\.name))
        let meant =
            effects.first { $0.name == name } ?? lacking.first { $0.name.hasSuffix("::" + name) }
            ?? lacking.first { $0.name == nearest }

        let what = isEntry ? (warmUp == nil ? "its entry" : "its entry and its warm-up") : "it from \"warmup\""
        let message =
            switch meant?.name {
            case name: "'\(name)' is declared outside this catalog's folder; move \(what) to a catalog above its file"
            case let other?: "no [[stitchable]] function is called '\(name)'; did you mean '\(other)'?"
            case nil: "no [[stitchable]] function is called '\(name)'; declare one, or remove \(what)"
            }
        var notes = meant.map { [$0.declaration.note] } ?? []
        if isEntry, let warmUp { notes.append(Diagnostic("\"warmup\" names it too", at: warmUp, severity: .note)) }
        return StrayName(
            finding: Finding(.notDeclared, effect: name, at: place, message, notes: notes), meant: meant?.name,
            isEntry: isEntry, isWarmUp: warmUp != nil)
    }
}
