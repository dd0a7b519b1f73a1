import DynamicChecks
import Rendering
import StitchFXHost
import Support

extension Flag {
    fileprivate static let strict = Flag(name: "--strict", summary: "Fail on warnings too")
    fileprivate static let fix = Flag(name: "--fix", summary: "Add missing catalog entries and warm-ups first")
    fileprivate static let noCatalog = Flag(
        name: "--no-catalog", summary: "Do not ask for a catalog where there is none")
    static let github = Flag(name: "--github", summary: "Print annotations for GitHub Actions too")
    fileprivate static let viewSize = Flag(
        name: "--size", value: "WxH", summary: "The view in points (default: the entry's size, or 400x400)")
    fileprivate static let timeLimit = Flag(
        name: "--time-limit", value: "S",
        summary: "Seconds to compile an effect, and to draw each picture (default: \(ProjectCheck.usualTimeLimit))")
}

extension Command {
    static let check = Command(
        name: "check", summary: "Find faults in shaders, their catalogs and their Swift calls",
        operand: Operand(
            name: "PATH", count: 0...1,
            summary: "an app's folder, a folder of effects, or one file of them (default: the current folder)"),
        optionalFlags: [.strict, .fix, .noCatalog, .viewSize, .timeLimit, .json, .github] + Flag.compiler,
        examples: [
            ("MyApp --no-catalog", "An app as it stands"),
            ("MyApp --fix", "Write its catalog, with the values that its Swift calls pass"),
            ("--strict --github", "In CI"),
        ]
    ) { call in
        for (one, other) in [(Flag.json, Flag.github), (.fix, .noCatalog)] where call.has(one) && call.has(other) {
            throw UsageError("give \(one.name) or \(other.name), not both")
        }
        let settings = try EngineOptions(call).compiler
        let size = try call.size(.viewSize)
        _ = try UsageError.wrapping { try size.map { try Frame(size: $0).pixelSize() } }
        let timeLimit = try call.integer(.timeLimit, in: 1...3600) ?? ProjectCheck.usualTimeLimit
        let root = call.root ?? "."

        var check = try ProjectCheck(at: root, settings: settings, timeLimit: timeLimit)
        check.notes.forEach(Console.report)
        let progress = ProgressBar.counter(of: "effects")
        let repairs = call.has(.fix) ? try check.repair(size: size, progress: progress) : []
        if !repairs.isEmpty { check = try ProjectCheck(at: root, settings: settings, timeLimit: timeLimit) }
        let report = try CheckReport(of: check, size: size, demandingCatalog: !call.has(.noCatalog), progress: progress)
        if report.effects.isEmpty && report.findings.isEmpty {
            throw Diagnostic("there is no [[stitchable]] function or plugin in '\(root)'")
        }

        report.cautions.forEach(Console.report)
        if call.has(.json) {
            try Console.print(json: ReportJSON(report, repairs: repairs))
        } else {
            for finding in report.findings { Console.tell(finding.text + "\n") }
            if call.has(.github) { try report.annotations.forEach(Console.print(workflowCommand:)) }
            try Console.print(report.summary(after: repairs).joined(separator: "\n"))
        }
        let hasWarnings = report.count(of: .warning) + report.cautions.count > 0
        return report.count(of: .error) > 0 || (call.has(.strict) && hasWarnings) ? .failure : .success
    }
}
