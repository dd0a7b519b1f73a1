import EffectModel
import EffectProject
import StaticChecks
import Support

/// What `check --json` prints. Scripts rely on every key.
package struct ReportJSON: Encodable {

    private let findings, waived: [FindingJSON]
    private let effects: [CheckReport.CheckedEffect]
    private let calls: [String: Int]
    private let unchecked: [NoteJSON]
    private let fixed: [Repair]
    private let hidden: [String: Int]

    package init(_ report: CheckReport, repairs: [Repair]) {
        findings = report.findings.map { FindingJSON($0) }
        waived = report.waived.map { FindingJSON($0, reason: $1) }
        effects = report.effects
        calls = ["checked": report.calls.checkedCount, "unchecked": report.calls.unchecked.count]
        unchecked = (report.cautions + report.gaps + report.calls.unchecked.map { Diagnostic($0.reason, at: $0.place) })
            .map {
                NoteJSON(file: $0.place?.file, line: $0.place?.line, message: $0.message)
            }
        fixed = repairs
        hidden = [
            "suppressed": report.suppressedCount, "baseline": report.acceptedCount,
        ]
    }
}

/// A finding as `check --json` and the gallery give it.
package struct FindingJSON: Encodable {
    private let code: Finding.Code
    private let severity: Finding.Severity
    @Nullable private var effect: String?
    private let file: FilePath
    @Nullable private var line: Int?
    private let column: Int?
    private let message: String
    private let notes: [NoteJSON]
    private let fixIts: [FixItJSON]?
    private let reproduction, reason: String?

    /// `reason` is why it is waived.
    package init(_ finding: Finding, reason: String? = nil, spelling: (FilePath) -> FilePath = { $0 }) {
        code = finding.code
        severity = finding.severity == .error ? .error : .warning
        effect = finding.effect
        file = spelling(finding.place.file)
        line = finding.place.line
        column = finding.place.column
        message = finding.message
        notes = finding.notes.map {
            NoteJSON(
                file: ($0.place?.file).map(spelling), line: $0.place?.line, message: $0.message,
                fixIts: FixItJSON.all($0.fixIts, spelling: spelling))
        }
        fixIts = FixItJSON.all(finding.fixIts, spelling: spelling)
        reproduction = finding.reproduction.map(commandLine)
        self.reason = reason
    }
}

/// A note, or something that went unchecked.
private struct NoteJSON: Encodable {
    let file: FilePath?
    let line: Int?
    let message: String
    var fixIts: [FixItJSON]?
}

/// An edit that mends a fault.
private struct FixItJSON: Encodable {
    let file: FilePath
    let line, column, endLine, endColumn: Int?
    let text: String

    /// Nil for none.
    static func all(_ fixIts: [FixIt], spelling: (FilePath) -> FilePath) -> [FixItJSON]? {
        let all = fixIts.map {
            FixItJSON(
                file: spelling($0.start.file), line: $0.start.line, column: $0.start.column, endLine: $0.end.line,
                endColumn: $0.end.column, text: $0.text)
        }
        return all.isEmpty ? nil : all
    }
}

/// An optional that is written as `null`, where a plain one would be left out.
@propertyWrapper private struct Nullable<Value: Encodable>: Encodable {
    var wrappedValue: Value?

    func encode(to encoder: any Encoder) throws { try wrappedValue.encode(to: encoder) }
}
