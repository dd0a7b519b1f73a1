import DynamicChecks
import EffectModel
import EffectProject
import Rendering
import StaticChecks
import StitchFXHost
import Support

extension Flag {
    fileprivate static let strict = Flag(name: "--strict", summary: "Fail on warnings too")
    static let pedantic = Flag(name: "--pedantic", summary: "Warn of what does no visible harm too")
    fileprivate static let fix = Flag(name: "--fix", summary: "Add missing catalog entries and warm-ups first")
    static let noCatalog = Flag(
        name: "--no-catalog", summary: "Do not ask for a catalog where there is none")
    static let github = Flag(name: "--github", summary: "Write annotations and a job summary for GitHub Actions too")
    fileprivate static let viewSize = Flag(
        name: "--size", value: "WxH", summary: "The view in points (default: the call's or entry's, or 400x400)")
    fileprivate static let timeLimit = Flag(
        name: "--time-limit", value: "S",
        summary: "Seconds to compile an effect, and to draw each picture (default: \(ProjectCheck.usualTimeLimit))")
    fileprivate static let listUnchecked = Flag(
        name: "--list-unchecked", summary: "Say which Swift calls went unchecked, and why")
    fileprivate static let maxUnchecked = Flag(
        name: "--max-unchecked", value: "N", summary: "Fail if more Swift calls than this go unchecked")
    fileprivate static let baseline = Flag(
        name: "--baseline", value: "FILE", summary: "Report only the findings that this baseline lacks")
    fileprivate static let writeBaseline = Flag(
        name: "--write-baseline", value: "FILE", summary: "Accept the present findings, into a baseline")
    fileprivate static let sarif = Flag(name: "--sarif", value: "FILE", summary: "Write the findings as SARIF too")
}

extension Command {
    static let check = Command(
        name: "check", summary: "Find faults in shaders, their catalogs and their Swift calls",
        operand: Operand(
            name: "PATH", count: 0...1,
            summary: "an app's folder, a folder of effects, or one file of them (default: the current folder)"),
        optionalFlags: [
            .strict, .pedantic, .fix, .noCatalog, .listUnchecked, .maxUnchecked, .baseline, .writeBaseline, .viewSize,
            .timeLimit, .json, .github, .sarif, .junit,
        ] + Flag.compiler,
        examples: [
            ("MyApp --no-catalog", "An app as it stands"),
            ("MyApp --fix", "Write its catalog, with the values that its Swift calls pass"),
            ("--write-baseline baseline.json", "Accept today's findings"),
            ("--strict --baseline baseline.json --github", "In CI"),
        ]
    ) { call in
        for (one, other) in [(Flag.json, Flag.github), (.fix, .noCatalog), (.baseline, .writeBaseline)]
        where call.has(one) && call.has(other) {
            throw UsageError("give \(one.name) or \(other.name), not both")
        }
        let settings = try EngineOptions(call).compiler
        let options = try CheckReport.Options(call)
        let timeLimit = try call.integer(.timeLimit, in: 1...3600) ?? ProjectCheck.usualTimeLimit
        let uncheckedLimit = try call.integer(.maxUnchecked, in: 0...1_000_000)
        let baseline = try call.path(.baseline).map(Baseline.init(contentsOf:))
        let newBaseline = try call.output(.writeBaseline, of: Baseline.kind)
        let sarif = try call.output(.sarif, of: ReportSARIF.kind)
        let junit = try call.output(.junit, of: JUnitReport.kind)
        let outputs = [newBaseline, sarif, junit].compactMap { $0?.path.canonical }
        guard Set(outputs).count == outputs.count else { throw UsageError("two reports cannot share a file") }
        let root = call.root ?? "."

        var check = try ProjectCheck(at: root, settings: settings, timeLimit: timeLimit)
        check.notes.forEach(Console.report)
        let progress = ProgressBar.counter(of: "effects")
        let repairs = call.has(.fix) ? try check.repair(size: options.size, progress: progress) : []
        if !repairs.isEmpty { check = try ProjectCheck(at: root, settings: settings, timeLimit: timeLimit) }
        var report = try CheckReport(of: check, options: options, progress: progress)
        if report.effects.isEmpty && report.findings.isEmpty {
            throw Diagnostic("there is no [[stitchable]] function or plugin in '\(root)'")
        }
        if let newBaseline {
            try newBaseline.write(json: report.baseline)
            Console.report(Diagnostic("wrote the baseline '\(newBaseline.path)'", severity: .note))
        }
        if let accepted = newBaseline == nil ? baseline : report.baseline { report.accept(accepted) }

        let excess = uncheckedLimit.flatMap(report.fault(ifUncheckedCallsExceed:))
        (report.cautions + [excess].compactMap(\.self)).forEach(Console.report)
        try report.print(for: call, after: repairs, listingUnchecked: call.has(.listUnchecked) || excess != nil)
        let failures = (call.has(.strict) ? report.cautions : []) + [excess].compactMap(\.self)
        try sarif?.write(json: ReportSARIF(report))
        try junit?.write(JUnitReport(report, isStrict: call.has(.strict), failures: failures).text)
        return report.count(of: .error) > 0 || call.has(.strict) && report.count(of: .warning) > 0 || !failures.isEmpty
            ? .failure : .success
    }
}

extension CheckReport.Options {
    fileprivate init(_ call: Invocation) throws {
        self.init()
        size = try call.size(.viewSize)
        _ = try UsageError.wrapping { [size] in try size.map { try Frame(size: $0).pixelSize() } }
        demandsCatalog = !call.has(.noCatalog)
        isPedantic = call.has(.pedantic)
    }
}

extension CheckReport {
    fileprivate func fault(ifUncheckedCallsExceed limit: Int) -> Diagnostic? {
        calls.unchecked.count > limit
            ? Diagnostic("\(calls.unchecked.count) Swift calls went unchecked, and --max-unchecked allows \(limit)")
            : nil
    }

    fileprivate func print(for call: Invocation, after repairs: [Repair], listingUnchecked: Bool) throws {
        guard !call.has(.json) else { return try Console.print(json: ReportJSON(self, repairs: repairs)) }
        for finding in findings { Console.tell(finding.text + "\n") }
        for one in listingUnchecked ? calls.unchecked : [] {
            Console.report(Diagnostic("unchecked: \(one.reason)", at: one.place, severity: .note))
        }
        let lines = summary(after: repairs, listsUnchecked: listingUnchecked)
        if call.has(.github) { try annotations.forEach(Console.print(workflowCommand:)) }
        try Console.print(lines.joined(separator: "\n"))
        guard call.has(.github),
            let path = ProcessInfo.processInfo.environment["GITHUB_STEP_SUMMARY"].map({ FilePath($0) })
        else { return }
        try AtomicFile.write((readRegularFile(at: path) ?? []) + jobSummary(endingWith: lines).utf8, to: path)
    }
}
