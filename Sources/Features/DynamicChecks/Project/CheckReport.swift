import EffectModel
import StaticChecks
import Support

/// All that a check found.
package struct CheckReport: Sendable {
    /// What the user asks of a check.
    package struct Options: Sendable {
        /// The view in points, for every effect.
        package var size: SIMD2<Float>?
        package var demandsCatalog = true
        package var isPedantic = false

        package init() {}
    }

    /// One effect that was checked. The names of its members are the keys of `check --json`.
    package struct CheckedEffect: Sendable, Encodable {
        package let name: String
        package let file: FilePath
        let line: Int?
        let reach: SIMD2<Float>?
    }

    package private(set) var effects: [CheckedEffect] = []
    /// How many effects were not drawn, because of a fault in their entries or their names.
    package let undrawnCount: Int
    /// A warning for each sweep that was cut short, so that it is not taken for a pass.
    package let cautions: [Diagnostic]
    package let calls: CallReport
    /// How many findings a baseline has taken away.
    package private(set) var acceptedCount = 0
    let gaps: [Diagnostic]
    private let root: FilePath
    private var filtered: FilteredFindings

    /// Draws every effect whose entry, if it has one, can be trusted.
    package init(of check: ProjectCheck, options: Options, progress: @Sendable (Int, Int) -> Void) throws {
        try self.init(of: check, options: options, sweeps: check.sweep(options: options, progress: progress))
    }

    /// An effect that `sweeps` lacks counts as not drawn.
    package init(of check: ProjectCheck, options: Options, sweeps: [EffectDeclaration.ID: SweepResult]) throws {
        root = check.root
        calls = check.calls
        gaps = check.gaps
        let all = check.completeness.effects
        let results = all.filter(\.isEntryTrusted).compactMap { sweeps[$0.declaration.id] }
        undrawnCount = all.count - results.count
        cautions = results.compactMap(\.caution)

        effects = all.map {
            CheckedEffect(
                name: $0.name, file: $0.declaration.place.file, line: $0.declaration.place.line,
                reach: sweeps[$0.declaration.id]?.reach)
        }

        let findings = check.findings(demandingCatalog: options.demandsCatalog) + results.flatMap(\.findings)
        let isWhole =
            undrawnCount == 0 && cautions.isEmpty
            && !findings.contains { [.unreadable, .compile, .warmFailed].contains($0.code) }
        filtered = try FilteredFindings(findings, in: check.completeness, isPedantic: options.isPedantic) { code in
            isWhole && check.root.isFolder && (options.demandsCatalog || code != .notCatalogued && code != .notWarmed)
        }
        filtered.reported = Self.merging(filtered.reported)
    }

    /// By place. Each is an error or a warning.
    package var findings: [Finding] { filtered.reported }
    package var waived: [(finding: Finding, reason: String)] { filtered.waived }
    package var suppressedCount: Int { filtered.suppressedCount }

    package var baseline: Baseline { Baseline(of: findings, in: root) }

    package func count(of severity: Finding.Severity) -> Int { findings.count { $0.severity == severity } }

    /// Leaves out the findings that a baseline has.
    package mutating func accept(_ baseline: Baseline) {
        let new = baseline.newFindings(among: findings, in: root)
        acceptedCount += findings.count - new.count
        filtered.reported = new
    }

    /// Many effects may call one faulty function, which is told once.
    private static func merging(_ findings: [Finding]) -> [Finding] {
        let inCode: Set<Finding.Code> = [
            .compile, .warmFailed, .notFinite, .outOfBounds, .unsetVariable, .undefinedMaths, .noiseDegrades,
        ]
        let linked = Set(findings.filter { $0.code == .link }.flatMap(\.places))
        let own = findings.filter { $0.code != .compile || $0.effect == nil || linked.isDisjoint(with: $0.places) }
        let groups = own.enumerated().grouped { number, finding -> [AnyHashable] in
            inCode.contains(finding.code) && finding.place.column != nil && finding.effect != nil
                ? [finding.code, finding.place.canonical] : [number]
        }
        return groups.map { group in
            let same = group.map(\.element)
            var first = same.first { $0.severity == .error } ?? same[0]
            first.notes += same.filter { $0.effect != first.effect }.map {
                Diagnostic("'\($0.effect ?? "")' meets it too", at: $0.place, severity: .note)
            }
            return first
        }
    }
}

extension Finding {
    fileprivate var places: [SourcePlace] { ([place] + notes.compactMap(\.place)).map(\.canonical) }
}
