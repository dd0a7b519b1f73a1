import EffectLoader
import EffectModel
import EffectProject
import StaticChecks
import Support

/// All that can be told of a project without drawing: its effects, its catalogs and its Swift calls. `CheckReport` goes
/// on to draw them.
package struct ProjectCheck: Sendable {
    /// In seconds, for compiling an effect and again for each picture.
    package static let usualTimeLimit = 30

    let root: FilePath
    package let completeness: CompletenessCheck
    package private(set) var calls = CallReport()
    let runner: CheckRunner
    /// Notes on the projects that could not be read, and on the files that are in no target.
    let gaps: [Diagnostic]
    package private(set) var swift: ProjectCalls?

    /// With no `reader`, the files are read in the processes that will draw them. After `cancellation`, whatever reads or
    /// draws throws `CancellationError`.
    package init(
        at root: FilePath, settings: CompilerSettings, timeLimit: Int = usualTimeLimit, runsPlugins: Bool = true,
        reader: (any DeclarationReader)? = nil, cancellation: Cancellation = Cancellation()
    ) throws {
        try root.requireReadable()
        guard root.isFolder || root.holdsEffects else {
            throw UsageError("'\(root)' is not \(FileKind.effectChoices); check the folder that has its shaders")
        }
        self.root = root
        let (built, passedOver) = try Project(at: root, kinds: Set(FileKind.allCases), settings: settings)
            .passingOverUnbuiltFiles()
        let project = runsPlugins ? built : built.passingOverPlugins()
        gaps = project.notes + passedOver
        runner = CheckRunner(timeLimit: timeLimit, workers: CheckWorkers(cancellation: cancellation))
        // The Swift is read by one thread of another process, and meanwhile the shaders can be.
        let read = Locked<Result<ProjectCalls, any Error>?>(nil)
        let readSwift = { try read.once { try ProjectCalls(readingFrom: project, cancellation: cancellation) } }
        let swiftReader = try Thread { _ = try? readSwift() }
        defer { try? swiftReader.join() }
        let index = try ProjectIndex(of: project, reader: reader ?? runner)
        try cancellation.check()
        completeness = try CompletenessCheck(index)
        do {
            let swift = try readSwift()
            self.swift = swift
            calls = CallReport(swift, in: completeness)
        } catch {
            try cancellation.check()
            // Swift outside the path would only have given values.
            guard !project.files(of: [.appSwift]).isEmpty, let caller = SwiftCallsRequest(of: project).firstCaller
            else { return }
            let remedy = "install the Swift toolchain and stitchfx-lint, or check only the shaders"
            let message = "the Swift calls went unchecked: \(Diagnostic(explaining: error).message); \(remedy)"
            calls.findings.append(Finding(.unreadable, effect: nil, at: SourcePlace(file: caller), message))
        }
    }

    /// Notes on what is passed over. The files' warnings are findings.
    package var notes: [Diagnostic] {
        gaps
            + completeness.index.declarations.sorted { $0.key < $1.key }.flatMap(\.value.notes).filter {
                $0.severity == .note
            }
    }

    /// Draws the chosen effects, except any whose entry cannot be trusted.
    package func sweep(
        options: CheckReport.Options, where isChosen: (CataloguedEffect) -> Bool = { _ in true },
        progress: @Sendable (Int, Int) -> Void = { _, _ in }
    ) throws -> [EffectDeclaration.ID: SweepResult] {
        let drawn = completeness.effects.filter { $0.isEntryTrusted && isChosen($0) }
        let results = try runner.results(
            of: drawn.map { ($0.effect, sweepRequest(for: $0, size: options.size, isPedantic: options.isPedantic)) },
            progress: progress)
        return Dictionary(zip(drawn.map(\.declaration.id), results)) { first, _ in first }
    }

    /// The findings that need no drawing.
    func findings(demandingCatalog: Bool) -> [Finding] {
        let findings = completeness.findings(warmedInSwift: calls.warmed, demandingCatalog: demandingCatalog)
        return (findings + calls.findings).map { finding in
            var finding = finding
            if finding.code == .compile && finding.place.file.kind == .library { finding.code = .warmFailed }
            return finding
        }
    }

    func usage(of effect: CataloguedEffect) -> AppUsage {
        AppUsage(
            of: effect.declaration,
            in: effect.file.isPlugin ? [] : swift?.calls(named: effect.name, into: effect.effect.targets) ?? [])
    }

    func sweepRequest(for effect: CataloguedEffect, size: SIMD2<Float>?, isPedantic: Bool = false) -> SweepRequest {
        // A user who names a quiet finding expects it to be looked for.
        let isNamed =
            effect.entry?.waivers.isEmpty == false
            || effect.file.kind == .metal
                && isMentioned("stitchfx disable", in: effect.effect.project.unsaved.readIfPossible(effect.file))
            || (try? completeness.index.project.configurations.applying(to: effect.file))?.severities[.unportable]
                != nil
        let stepValues = completeness.chains.flatMap { zip($0.steps, $0.bound.values) }.filter {
            $0.0.declaration.id == effect.declaration.id
        }.map { $0.1.compactMapValues(\.numbers) }
        return SweepRequest(
            file: effect.file, name: effect.name, settings: effect.effect.settings, size: size,
            isFill: usage(of: effect).isFill, isPedantic: isPedantic || isNamed,
            calls: calls.sites[effect.declaration.id] ?? [],
            stepValues: stepValues.filter { !$0.isEmpty }.uniqued(by: \.self))
    }
}
