import EffectModel
import EffectProject
import StaticChecks

/// A catalog entry that `--fix` may write or complete, with the values that the effect's Swift calls pass.
struct ProposedEntry {
    let effect: CataloguedEffect
    private(set) var draft: EntryDraft
    /// The params whose defaults nothing in the source gives.
    let guessedDefaults: [String]
    /// Those that the entry, if there is one, does not have under any name.
    private let added: Set<String>

    init(of effect: CataloguedEffect, in check: ProjectCheck) throws {
        self.effect = effect
        let usage = check.usage(of: effect)
        let bound = try BoundEffect(effect.declaration, entry: effect.entry, usage: usage)
        let listed = (effect.entry?.parameters ?? []).map { bound.renames[$0.name] ?? $0.name }
        let added = Set(bound.description.parameters.filter(\.type.isNumeric).map(\.name)).subtracting(listed)
        self.added = added
        guessedDefaults = bound.description.parameters.map(\.name).filter(added.intersection(bound.guessed).contains)
        draft = EntryDraft(bound)
        draft.size = effect.entry?.size ?? usage.size
        for (index, argument) in bound.signature.parameters.enumerated() where added.contains(argument.name) {
            let parameter = draft.description.parameters[index]
            guard parameter.range == nil, let range = argument.suggestedRange, range.contains(parameter.defaultValue[0])
            else { continue }
            draft.description.parameters[index].range = range
        }
    }

    /// An entry has its effect tried at time 0, and takes the touch to be in points.
    var couldBringFinding: Bool {
        !added.isSubset(of: draft.guessed) || !draft.description.reads.isDisjoint(with: [.time, .touch])
    }

    /// Takes what a sweep of the draft has shown. Values that would bring a finding are marked as guesses, since nobody
    /// has chosen them together.
    mutating func adjust(to result: SweepResult) {
        if !result.draftFindings.isEmpty {
            draft.guessed.formUnion(added)
            draft.isGuess = true
        }
        if let reach = result.reach { draft.description.maxSampleOffset = reach.offsetToDeclare }
    }
}
