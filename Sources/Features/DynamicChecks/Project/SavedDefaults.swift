import EffectModel
import EffectProject
import StaticChecks
import Support

/// The edits that a user asks for in the gallery. Each leaves the project with no finding that it did not have.
extension ProjectCheck {
    /// Whether no catalog applies to any effect, so that a first one would leave the others uncatalogued.
    package var lacksCatalog: Bool { completeness.effects.allSatisfy { $0.catalogPath == nil } }

    /// Throws if the values would bring a finding as the effect's defaults. Otherwise the result writes them, with the
    /// entry, the warm-up and the offset that they need, into the catalog that it is given.
    package func edit(savingDefaults values: [String: ParameterValue], of name: String) throws -> (inout CatalogEditor)
        throws -> Void
    {
        guard let effect = completeness.effects.first(where: { $0.name == name }) else {
            throw Diagnostic("'\(name)' has changed; save its defaults once it builds")
        }
        let bound = try BoundEffect(effect.declaration, entry: effect.entry, usage: usage(of: effect))
        var draft = EntryDraft(bound)
        draft.size = effect.entry?.size ?? usage(of: effect).size
        draft.choose(values.compactMapValues(\.numbers))
        var request = sweepRequest(for: effect, size: nil)
        request.draft = draft
        let result = try runner.results(of: [(effect.effect, request)]) { _, _ in }[0]
        let reported = try FilteredFindings(result.draftFindings, in: completeness, isPedantic: false) { _ in false }
            .reported
        if let finding = reported.first {
            throw Diagnostic("nothing was saved, since with these defaults \(finding.diagnostic.message)")
        }
        let promise = draft.description.maxSampleOffset
        let offset = pointwiseMax(promise, result.reach?.offsetToDeclare ?? .zero)
        let needsWarmUp = effect.entry == nil && !calls.warmed.contains(effect.declaration.id)
        return { [draft] editor in
            for (old, new) in bound.renames { try editor.rename(old, to: new, in: name) }
            try editor.completeEntry(for: draft)
            // The others keep whatever another save has given them.
            for parameter in draft.description.parameters {
                guard let value = values[parameter.name] else { continue }
                try editor.setDefault(of: parameter, in: name, toPicture: value.file)
            }
            if offset != promise { try editor.setOffset(offset, of: name) }
            if needsWarmUp { try editor.addToWarmUp(name) }
        }
    }
}
