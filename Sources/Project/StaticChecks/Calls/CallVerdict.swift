import EffectModel
import EffectProject
import Support

/// The judgement of one expression that makes a shader, over all the names and arguments that can reach it.
struct CallVerdict {
    /// The ways in which it is right.
    private(set) var matches: [CallMatch] = []
    private(set) var findings: [Finding] = []
    private(set) var warmed: Set<EffectDeclaration.ID> = []
    /// Why a call without findings is still not verified.
    private(set) var uncheckedReason: String?

    init(on alternatives: [ShaderCall], by lookup: CallLookup, openKinds: Set<EffectKind>) {
        // Of names that may never meet these arguments, by name.
        var doubtful: [[Finding]] = []
        let names = alternatives.grouped(by: \.name)
        for calls in names {
            var faults: [(call: ShaderCall, findings: [Finding])] = []
            var right: [CallMatch] = []
            for call in calls {
                switch lookup.outcome(of: call) {
                case .unchecked(let reason): note(reason)
                case .fault(let finding): faults.append((call, [finding]))
                case .misplaced(let effect, let finding):
                    let match = CallMatch(call, to: effect.declaration, catalogKind: effect.settledKind)
                    faults.append((call, [finding] + match.findings))
                case .effect(let effect):
                    if call.uses.contains(where: { $0.form == .compilation }) { warmed.insert(effect.declaration.id) }
                    let match = CallMatch(call, to: effect.declaration, catalogKind: effect.settledKind)
                    if match.findings.isEmpty { right.append(match) } else { faults.append((call, match.findings)) }
                }
            }
            findings += faults.filter(\.call.isCertain).flatMap(\.findings)
            if right.isEmpty, let fault = faults.first(where: { !$0.call.isCertain }) {
                doubtful.append(fault.findings)
            }
            add(right, openKinds: openKinds)
        }
        if doubtful.count == names.count, !alternatives[0].isUnreached {
            findings += doubtful[0]
        } else if !doubtful.isEmpty {
            note(
                "its shader and its arguments are chosen in separate places, and some pairs would be wrong; write each shader's name beside its arguments"
            )
        }
        if !findings.isEmpty { uncheckedReason = nil }
    }

    /// `right` are of one name. A shader that reaches several modifiers need suit only one, since code may choose.
    private mutating func add(_ right: [CallMatch], openKinds: Set<EffectKind>) {
        guard let first = right.first else { return }
        for reason in right.compactMap(\.uncheckedReason) { note(reason) }
        let applied = right.filter { $0.matchingUses.contains { $0.kind != nil } }
        let others = right.flatMap { match in
            match.call.uses.filter { $0.form != .compilation }.compactMap(match.wrongKind)
        }
        if applied.isEmpty, let wrong = others.first, openKinds.isDisjoint(with: first.kinds), first.call.isCertain {
            return findings.append(wrong)
        }
        if applied.isEmpty { note("its arguments are right, but its modifier was not found") }
        let drawn = applied.isEmpty ? right : applied
        matches += drawn
        findings += drawn.flatMap(\.misuses)
    }

    private mutating func note(_ reason: String) { uncheckedReason = uncheckedReason ?? reason }
}
