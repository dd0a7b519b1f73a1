import EffectModel
import StaticChecks
import Support

/// All that a check found.
package struct CheckReport: Sendable {
    /// One effect that was checked. The names of its members are the keys of `check --json`.
    package struct CheckedEffect: Sendable, Encodable {
        let name: String
        let file: FilePath
        let line: Int?
        let reach: SIMD2<Float>?
    }

    /// By place, less those that are waived.
    package private(set) var findings: [Finding]
    package private(set) var waived: [(finding: Finding, reason: String)] = []
    package private(set) var effects: [CheckedEffect] = []
    /// How many effects were not drawn, because of a fault in their entries or their names.
    package let undrawnCount: Int
    /// A warning for each sweep that was cut short, so that it is not taken for a pass.
    package private(set) var cautions: [Diagnostic] = []
    package let calls: CallReport

    /// Draws every effect whose entry, if it has one, can be trusted.
    package init(
        of check: ProjectCheck, size: SIMD2<Float>?, demandingCatalog: Bool, progress: @Sendable (Int, Int) -> Void
    )
        throws
    {
        let undrawn = check.findings(demandingCatalog: demandingCatalog).map {
            ($0, check.completeness.waiver(for: $0))
        }
        findings = undrawn.filter { $1 == nil }.map(\.0)
        waived = undrawn.compactMap { finding, reason in reason.map { (finding, $0) } }
        calls = check.calls

        let requests = check.completeness.effects.filter(\.isEntryTrusted).map {
            check.sweepRequest(for: $0, size: size)
        }
        let results = try check.runner.results(of: requests, progress: progress)
        undrawnCount = check.completeness.effects.count { results[$0.name] == nil }
        for effect in check.completeness.effects {
            let result = results[effect.name]
            let place = effect.declaration.place
            effects.append(CheckedEffect(name: effect.name, file: place.file, line: place.line, reach: result?.reach))
            if let caution = result?.caution { cautions.append(caution) }
            // With no entry, a fill that takes a colour is drawn as a colour effect, and may well return that colour.
            let isFill = effect.entry == nil && check.calls.fills.contains(effect.name)
            for finding in result?.findings ?? [] where !(isFill && finding.code == .noVisibleEffect) {
                add(finding, waivedFor: effect.entry?.waivers[finding.code])
            }
        }
        findings = findings.sortedByPlace()
    }

    package func count(of severity: Diagnostic.Severity) -> Int { findings.count { $0.code.severity == severity } }

    private mutating func add(_ finding: Finding, waivedFor reason: String?) {
        if let reason { return waived.append((finding, reason)) }
        // Many effects may call one faulty function.
        let isInCode = [.compile, .warmFailed, .notFinite, .outOfBounds].contains(finding.code)
        let same = findings.firstIndex {
            if $0.code == .link { return finding.code == .compile && !$0.places.isDisjoint(with: finding.places) }
            return isInCode && $0.code == finding.code && $0.place.column != nil
                && $0.place.canonical == finding.place.canonical
        }
        guard let same, let name = finding.effect else { return findings.append(finding) }
        findings[same].notes.append(Diagnostic("'\(name)' meets it too", at: finding.place, severity: .note))
    }
}

extension Finding {
    fileprivate var places: Set<SourcePlace> { Set(([place] + notes.compactMap(\.place)).map(\.canonical)) }
}
