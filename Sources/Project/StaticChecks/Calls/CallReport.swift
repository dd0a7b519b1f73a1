import EffectModel
import EffectProject
import Support

/// The result of checking Swift calls against the Metal functions that they name.
package struct CallReport: Sendable {
    /// A correct call. It is listed once for each modifier that draws it, or once if none was found.
    package struct Site: Hashable, Sendable, Codable {
        package var place: SourcePlace
        /// The values written in the source, by Metal argument name.
        package var values: [String: WrittenValue]
        package var meanings: [String: ShaderCall.Meaning] = [:]
        package var maxSampleOffset: WrittenValue?
        /// Whether a generated factory gives the offset, from the catalog.
        package var hasGeneratedOffset = false
        package var view = AppliedView()

        package init(place: SourcePlace, values: [String: WrittenValue]) {
            self.place = place
            self.values = values
        }
    }

    package var findings: [Finding] = []
    /// How many calls have a finding, or were verified in name, arguments and modifier.
    package private(set) var checkedCount = 0
    /// The other calls, and the files that could not be read.
    package private(set) var unchecked: [Unchecked] = []
    /// The effects that reach `compile(as:)`, whether or not the call is right: a wrong one has its own finding.
    package private(set) var warmed: Set<EffectDeclaration.ID> = []
    /// The correct calls.
    package private(set) var sites: [EffectDeclaration.ID: [Site]] = [:]

    /// Every call that names an effect, right or wrong. A factory's is as it is written, and not as the call that it makes.
    private(set) var callers: [EffectDeclaration.ID: [ShaderCall]] = [:]

    package init() {}

    /// Only calls in the project's own `files` are counted and faulted. The rest of a target's still give values.
    package init(_ calls: ProjectCalls, in check: CompletenessCheck) {
        let own = Set(check.index.project.files(of: [.appSwift]))
        let lookup = CallLookup(of: calls, in: check)
        let generated = GeneratedFiles(in: check, calls: calls)
        unchecked = calls.swift.unread.filter { own.contains($0.place.file) }
        // A file with a syntax error has a line, and has been read as far as it can be.
        findings = unchecked.filter { $0.place.line == nil }.map {
            Finding(.unreadable, effect: nil, at: $0.place, $0.reason)
        }

        for call in calls.swift.calls {
            // A chain's factory makes several calls, and names no effect.
            guard generated.chain(calledBy: call) == nil else { continue }
            switch lookup.outcome(of: generated.expanding(call)[0]) {
            case .effect(let effect), .misplaced(let effect, _):
                callers[effect.declaration.id, default: []].append(call)
            case .unchecked, .fault: break
            }
        }
        for alternatives in calls.swift.calls.flatMap(generated.expanding).grouped(by: \.place) {
            let verdict = CallVerdict(on: alternatives, by: lookup, openKinds: calls.swift.openKinds)
            warmed.formUnion(verdict.warmed)
            for match in verdict.matches where !match.sites.isEmpty {
                sites[match.declaration.id, default: []] += match.sites
            }
            let place = alternatives[0].place
            guard own.contains(place.file) else { continue }
            findings += verdict.findings
            if let reason = verdict.uncheckedReason {
                unchecked.append(Unchecked(at: place, because: reason))
            } else {
                checkedCount += 1
            }
        }
        findings = (findings + generated.findings).uniqued(by: \.self)
    }
}
