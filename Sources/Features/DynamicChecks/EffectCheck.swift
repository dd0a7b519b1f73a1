import EffectModel
import EffectProject
import StaticChecks
import StitchFXHost
import Support

/// Warms one effect and sweeps it, in this process. It gives one finding of each kind: the gravest, from the simplest trial.
struct EffectCheck {
    private static let usualSize = SIMD2<Float>(400, 400)

    /// As a share of the view.
    private static let visibleCut: Float = 0.02

    private let effect: EffectUnderTest
    private let chosenSize: SIMD2<Float>?

    /// The sweeps that were searched for faults.
    private var sweeps: [Sweep] = []
    private var hasDrawnAnything = false, hasChangedInput = false
    private(set) var result = SweepResult()

    init(of effect: EffectUnderTest, for request: SweepRequest) throws {
        self.effect = effect
        chosenSize = request.size

        var entry = EntryDraft(effect.description)
        entry.guessed = effect.guessed
        entry.size = effect.entry?.size

        let isWritten = effect.entry?.isGuess == false
        let own = Usage(of: entry, isWritten: isWritten)
        func usage(at site: CallReport.Site) -> Usage { own.called(at: site, bindings: effect.signature.bindings) }
        let sites = (effect.probed == nil ? [] : request.calls).grouped(by: usage)
        let calls = sites.map { usage(at: $0[0]) }
        if effect.entry != nil || calls.isEmpty {
            try checkEntry(Usage(of: entry, isWritten: isWritten, within: calls), hasCalls: !calls.isEmpty)
        }
        for (usage, sites) in zip(calls, sites) where !hasFailed { try check(usage, calledAt: sites) }
        for values in request.stepValues where !hasFailed {
            var step = entry
            step.choose(values)
            for (index, parameter) in step.description.parameters.enumerated() where values[parameter.name] != nil {
                step.description.parameters[index].range = nil
            }
            try checkPromise(of: sweep(of: Usage(of: step, isWritten: true)), seekingFaults: true)
        }
        try checkVisibility()

        guard let draft = request.draft, !hasFailed else { return }
        let known = result.findings
        let drafted = Usage(of: draft, isWritten: effect.entry?.isGuess != true, within: calls)
        _ = try run(sweep(of: drafted), seekingFaults: calls.isEmpty || Self.hasChosenValues(drafted))
        // An entry says that the touch is in points, for the calls too.
        for sites in effect.description.reads.contains(.touch) ? sites : [] {
            let called = Usage(of: draft, isWritten: effect.entry?.isGuess != true).called(
                at: sites[0], bindings: effect.signature.bindings)
            _ = try run(sweep(of: called), seekingFaults: true)
        }
        try checkVisibility()
        let idle =
            try drafted.guessed.isEmpty
            ? effect.findings(onIdleParametersIn: sweep(of: drafted).trials, among: drafted.parameters) : []
        result.draftFindings = (result.findings + idle).filter { finding in
            !known.contains { $0.code == finding.code && !finding.severity.isAbove($0.severity) }
        }
    }

    private var hasFailed: Bool { severity(of: .warmFailed) != nil }

    /// If not, an entry adds nothing to what the calls say.
    private static func hasChosenValues(_ usage: Usage) -> Bool {
        usage.parameters.contains { $0.type.isNumeric && !usage.guessed.contains($0.name) }
    }

    private mutating func checkEntry(_ usage: Usage, hasCalls: Bool) throws {
        let sweep = sweep(of: usage)
        try checkPromise(of: sweep, seekingFaults: !hasCalls || Self.hasChosenValues(usage))
        guard hasChangedInput, hasDrawnAnything, !showsGarbage, usage.guessed.isEmpty else { return }
        result.findings += try effect.findings(onIdleParametersIn: sweep.trials, among: usage.parameters)
    }

    /// Runs the sweep, and holds its reach against the entry's `maxSampleOffset`.
    private mutating func checkPromise(of sweep: Sweep, seekingFaults: Bool) throws {
        let reach = try run(sweep, seekingFaults: seekingFaults)
        if let entry = effect.entry, let reach,
            !result.findings.contains(where: { $0.place == entry.offsetPlace && $0.code == .sampleOffset }),
            case let promise = entry.maxSampleOffset ?? .zero,
            !reach.isWithin(promise)
        {
            result.findings.append(
                reach.finding(
                    beyond: promise, at: entry.offsetPlace, by: effect, harm: "it may be cut off at the view's edge"
                ) {
                    "declare \"maxSampleOffset\": [\($0.text(joinedBy: ", "))]"
                })
        }
    }

    private mutating func check(_ usage: Usage, calledAt sites: [CallReport.Site]) throws {
        let sweep = sweep(of: usage)
        guard let reach = try run(sweep, seekingFaults: true), usage.guessed.isEmpty else { return }
        // A constant size that the view could not be given makes the reach another call's.
        guard usage.constantSize ?? sweep.first.frame.size == sweep.first.frame.size else { return }
        for site in sites {
            guard let offset = site.maxSampleOffset, offset.isFixed, case let promise = SIMD2(offset.components),
                !reach.isWithin(promise)
            else { continue }
            let trials = site.view.isClipped ? [] : reach.trials.uniqued(by: \.self)
            let cut = try trials.compactMap { try effect.area(cutBy: promise, reach: reach.distance, in: $0) }.first {
                $0.isSeen && $0.fraction >= Self.visibleCut
            }
            let harm =
                cut.map { "what it draws outside the view is cut off, as much as \($0.text)" }
                ?? "its samples go further than it says"
            let finding = reach.finding(beyond: promise, at: offset.place, by: effect, harm: harm) {
                site.hasGeneratedOffset
                    ? "widen its params' ranges and its maxSampleOffset in the catalog, and generate again"
                    : "declare maxSampleOffset: CGSize(width: \($0.x.shortText), height: \($0.y.shortText))"
            }.with(cut == nil ? .pedantic : .warning)
            if !result.findings.contains(where: { $0.place == finding.place && !finding.severity.isAbove($0.severity) })
            {
                result.findings.removeAll { $0.place == finding.place }
                result.findings.append(finding)
            }
        }
    }

    private var showsGarbage: Bool {
        hasFailed || [.notFinite, .outOfBounds].contains { severity(of: $0)?.isAbove(.pedantic) == true }
    }

    /// Judges the effect over all its uses, since one of them may be meant to show nothing.
    private mutating func checkVisibility() throws {
        guard !showsGarbage, let sweep = sweeps.first, severity(of: .alwaysClear) == nil,
            severity(of: .noVisibleEffect) == nil
        else { return }
        let name = effect.description.name
        let isSettled = sweeps.allSatisfy { $0.usage.guessed.isEmpty && $0.usage.open.isEmpty }
        if !hasDrawnAnything {
            let others = sweep.usage.otherGuesses(
                than: sweep.first, of: effect.description, varying: sweep.usage.guessed.union(sweep.usage.open),
                factors: [0.1, -1, 4, 1000])
            guard try others.allSatisfy({ try effect.examine($0, wanted: []).pixels?.isClear == true }) else { return }
            let message =
                "'\(name)' leaves the whole view clear, at every setting tried; look at the alpha that it returns, and where it samples"
            result.findings.append(
                effect.finding(.alwaysClear, message, in: sweep.first).with(isSettled ? .error : .warning))
        } else if !hasChangedInput, isSettled, !effect.lacksPicture,
            sweeps.allSatisfy({ $0.usage.constants.isEmpty && $0.usage.isOpaque != true })
        {
            let message =
                "'\(name)' changes no pixel of its input, at any setting tried; look at its values, and at the view's size"
            // With no param that it uses, it is a passthrough by design.
            let isDeliberate = !effect.signature.parameters.contains(where: \.isUsed)
            result.findings.append(
                effect.finding(.noVisibleEffect, message, in: sweep.first).with(isDeliberate ? .pedantic : .warning))
        }
    }

    private func sweep(of usage: Usage) -> Sweep {
        effect.usesGuesses = !usage.guessed.isEmpty
        return Sweep(usage, of: effect.description, size: chosenSize ?? usage.size ?? Self.usualSize)
    }

    /// Nil if the effect takes no samples that can be measured, or would not draw.
    private mutating func run(_ sweep: Sweep, seekingFaults: Bool) throws -> Reach? {
        let measuresReach = effect.probed != nil && effect.description.kind.takesOffset
        guard seekingFaults || measuresReach else { return nil }
        if seekingFaults { sweeps.append(sweep) }
        var reach = Reach(from: sweep.first)
        for trial in sweep.trials + [sweep.oddSizedTrial].compactMap(\.self) {
            let isJudged = seekingFaults && sweep.usage.keepsGuesses(trial)
            let wanted = Finding.Code.allCases.filter {
                isJudged && $0.severity.isAbove(severity(of: $0)) && (effect.isPedantic || $0.severity != .pedantic)
            }
            // Only a whole picture shows the reach, and that the effect does anything.
            if !measuresReach, hasDrawnAnything, hasChangedInput, try !effect.mayHaveFault(trial, wanted: Set(wanted)) {
                continue
            }
            let examined = try effect.examine(trial, wanted: Set(wanted))
            for fault in examined.faults where isJudged { try report(fault, in: trial, of: sweep) }
            guard let pixels = examined.pixels else { if isJudged { return nil } else { continue } }
            if isJudged {
                hasDrawnAnything = hasDrawnAnything || !pixels.isClear
                hasChangedInput =
                    try hasChangedInput || effect.description.kind == .fill || pixels != Pixels(effect.input(of: trial))
            }
            if effect.probed == nil, trial == sweep.first || trial == sweep.oddSizedTrial {
                try checkCoverage(of: trial)
            }
            if hasFailed { return nil }
            if measuresReach { result.sampleCount = result.sampleCount ?? examined.sampleCount }
            if let distance = examined.reach, trial != sweep.oddSizedTrial { reach.add(distance, of: trial) }
        }
        guard measuresReach else { return nil }
        try reach.hillClimb(by: sweep.perturbations) { [effect] in try effect.examine($0, wanted: []).reach }
        result.reach = pointwiseMax(result.reach ?? .zero, reach.distance)
        return reach
    }

    /// Checks that a plugin writes every pixel. It draws on two colours, since an effect may draw either.
    private mutating func checkCoverage(of trial: Trial) throws {
        let sentinels = [Picture.Pixel(red: 1, green: 2, blue: 3), Picture.Pixel(red: 254, green: 253, blue: 252)]
        let first = try effect.draw(trial, onto: sentinels[0])
        let second = try effect.draw(trial, onto: sentinels[1])
        let unwritten = first.colors.indices.filter {
            first.colors[$0] == sentinels[0] && second.colors[$0] == sentinels[1]
        }
        guard let index = unwritten.first else { return }
        let message =
            "'\(effect.description.name)' leaves \(unwritten.count) of \(first.colors.count) pixels unwritten, from "
            + "\(SIMD2(index % first.width, index / first.width).text); write every pixel of each tile"
        result.findings.append(effect.finding(.warmFailed, message, in: trial))
    }

    /// Reports `fault`, unless a graver one of its kind is known, or it goes away with another guess at a param.
    private mutating func report(_ fault: Fault, in trial: Trial, of sweep: Sweep) throws {
        var fault = fault
        let usage = sweep.usage
        // At a slider's end or at one moment, the view is not garbage for good.
        let isSteady = trial.with(\.pattern, .light) == sweep.first && usage.open.isEmpty
        if fault.code == .notFinite, fault.severity == .error, !isSteady { fault.severity = .warning }
        if fault.code == .outOfBounds, fault.severity == .error, !usage.guessed.isEmpty { fault.severity = .warning }
        guard fault.severity.isAbove(severity(of: fault.code)), fault.severity != .pedantic || effect.isPedantic else {
            return
        }
        // Only garbage is tried with far larger guesses, which take long to draw if they count samples.
        let factors: [Float] = [0.1, -1, 4] + ([.notFinite, .outOfBounds].contains(fault.code) ? [1000] : [])
        for other in usage.otherGuesses(
            than: trial, of: effect.description, varying: usage.guessed, factors: factors,
            variesTouch: fault.severity != .pedantic)
        {
            guard
                let same = try effect.examine(other, wanted: [fault.code]).faults.first(where: { $0.code == fault.code }
                )
            else {
                if fault.code == .warmFailed { result.caution = .unfinished(effect.description.name, at: effect.place) }
                return
            }
            if fault.severity.isAbove(same.severity) { fault.severity = same.severity }
            guard fault.severity.isAbove(severity(of: fault.code)) else { return }
        }
        result.findings.removeAll { $0.code == fault.code }
        result.findings.append(try effect.finding(for: fault, in: trial))
    }

    private func severity(of code: Finding.Code) -> Finding.Severity? {
        result.findings.first { $0.code == code }?.severity
    }
}

extension Diagnostic {
    static func unfinished(_ name: String, at place: SourcePlace) -> Diagnostic {
        let message = "'\(name)' did not finish drawing with guessed values; catalogue its params"
        return Diagnostic(message, at: place, severity: .warning)
    }
}
