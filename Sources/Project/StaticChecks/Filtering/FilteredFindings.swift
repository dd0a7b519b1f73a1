import EffectModel
import EffectProject
import Support

/// Findings after the user has had a say: through catalogs' waivers, suppression comments and configurations.
package struct FilteredFindings: Sendable {
    /// By place. Each is an error or a warning.
    package var reported: [Finding] = []
    package private(set) var waived: [(finding: Finding, reason: String)] = []
    /// How many were silenced by a comment.
    package private(set) var suppressedCount = 0

    /// `wasLookedFor` tells whether the check could have made a finding of a code, so that a comment on it may be stale.
    package init(
        _ findings: [Finding], in check: CompletenessCheck, isPedantic: Bool, wasLookedFor: (Finding.Code) -> Bool
    ) throws {
        let project = check.index.project
        var comments: [FilePath: [Suppression]] = [:]
        func suppressions(in file: FilePath) -> [Suppression] {
            comments.memoized(file.canonical) { Suppression.all(in: project.unsaved.readIfPossible(file), file: file) }
        }
        var used: Set<Suppression> = []
        var remaining: [Finding] = []
        for finding in findings {
            let matching = (finding.place.file.kind == .library ? [] : suppressions(in: finding.place.file)).filter {
                $0.code == finding.code.rawValue && $0.lines.contains(finding.place.line ?? 0)
                    && finding.code.canBeSilenced
            }
            used.formUnion(matching)
            if let reason = check.waiver(for: finding) {
                waived.append((finding, reason))
            } else if matching.isEmpty {
                remaining.append(finding)
            } else {
                suppressedCount += 1
            }
        }
        // A header's comment may be for a file that this check does not cover.
        let unused = project.files(of: [.metal, .appSwift, .catalog]).flatMap(suppressions).filter {
            !used.contains($0)
        }
        for var finding in remaining + unused.compactMap({ $0.staleness(wasLookedFor: wasLookedFor) }) {
            let chosen = try project.configurations.applying(to: finding.place.file)?.severities[finding.code]
            // What does no harm stays quiet, however seriously its code is taken.
            let isHarmless = finding.severity == .pedantic && finding.code.severity != .pedantic
            if let chosen, chosen == .off || !isHarmless { finding.severity = chosen }
            if finding.severity == .pedantic && isPedantic { finding.severity = .warning }
            if finding.severity == .error || finding.severity == .warning { reported.append(finding) }
        }
        reported = reported.sortedByPlace()
    }
}
