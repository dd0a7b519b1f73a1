import DynamicChecks
import EffectModel
import StaticChecks
import Support

/// What `check` says of a project, for one version of the editor's text.
struct Analysis: Sendable {
    let documents: Documents
    let check: ProjectCheck
    /// Of the effects that have been drawn so far.
    let sweeps: [EffectDeclaration.ID: SweepResult]
    let findings: [Finding]

    init(
        of check: ProjectCheck, in documents: Documents, sweeps: [EffectDeclaration.ID: SweepResult],
        options: CheckReport.Options
    ) throws {
        self.documents = documents
        self.check = check
        self.sweeps = sweeps
        findings = try CheckReport(of: check, options: options, sweeps: sweeps).findings.flatMap(\.separated)
    }

    var effects: [CataloguedEffect] { check.completeness.effects }
    var symbols: [EffectSymbol] { EffectSymbol.all(in: check.completeness, calls: check.calls) }
}
