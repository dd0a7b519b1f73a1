import EffectModel
import Support

/// What `check --sarif` writes: SARIF 2.1.0, which code scanning services read. The types have its names.
package struct ReportSARIF: Encodable {
    private struct Run: Encodable {
        let tool: [String: Driver]
        let results: [Result]
    }

    private struct Driver: Encodable {
        let name = "StitchFX"
        let version = productVersion
        let rules: [Rule]
    }

    private struct Rule: Encodable {
        let id: String
    }

    private struct Result: Encodable {
        let ruleId: String
        let level: Finding.Severity
        let message: [String: String]
        let locations, relatedLocations: [Location]
    }

    private struct Location: Encodable {
        var id: Int?
        let physicalLocation: PhysicalLocation
        var message: [String: String]?
    }

    /// It has no column, since ours count bytes and SARIF's count characters.
    private struct PhysicalLocation: Encodable {
        let artifactLocation: [String: String]
        let region: [String: Int]?

        init(_ place: SourcePlace) {
            let path = place.file.canonical.relative(to: .currentFolder)
            let escaped = (path ?? place.file.canonical).string.utf8.map { byte in
                byte < 0x80 && byte.isInWord || "/.-~".utf8.contains(byte)
                    ? String(Unicode.Scalar(byte)) : (byte < 16 ? "%0" : "%") + String(byte, radix: 16, uppercase: true)
            }
            artifactLocation = ["uri": (path == nil ? "file://" : "") + escaped.joined()]
            region = place.line.map { ["startLine": max($0, 1)] }
        }
    }

    package static let kind = OutputKind("a SARIF report", matches: { $0.mentions("runs") && $0.mentions("driver") })

    private let version = "2.1.0"
    private let runs: [Run]

    package init(_ report: CheckReport) {
        // Square brackets would make a link.
        func message(_ text: String) -> [String: String] { ["text": text.escaping(["[": "\\[", "]": "\\]"])] }
        let results = report.findings.map { finding in
            let notes = finding.notes.enumerated().compactMap { number, note in
                note.place.map {
                    Location(id: number, physicalLocation: PhysicalLocation($0), message: message(note.message))
                }
            }
            return Result(
                ruleId: finding.code.rawValue, level: finding.severity,
                message: message(
                    ([finding.message] + [finding.reproduction].compactMap { $0.map(commandLine) }).joined(
                        separator: "\n")),
                locations: [Location(physicalLocation: PhysicalLocation(finding.place))], relatedLocations: notes)
        }
        runs = [
            Run(tool: ["driver": Driver(rules: Finding.Code.allCases.map { Rule(id: $0.rawValue) })], results: results)
        ]
    }
}
