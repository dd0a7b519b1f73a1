import DynamicChecks
import EffectModel
import Goldens
import Support

/// What `--junit` writes: the XML that CI services show as test results.
struct JUnitReport {
    /// One `testcase`.
    private struct Case {
        let group, name: String
        var failure: (kind: String, message: String)?
        var output: String?
    }

    static let kind = OutputKind("a JUnit report", header: { $0.offset(of: "<testsuite".utf8) != nil })

    private let suite: String
    private let cases: [Case]

    /// A case for each finding, and one that passes for each effect that has none. A warning fails only if `isStrict`.
    /// `failures` are the other reasons for which the check fails.
    init(_ report: CheckReport, isStrict: Bool, failures: [Diagnostic]) {
        suite = "stitchfx check"
        let faulty = Set(report.findings.map(\.effect))
        let passed = report.effects.filter { !faulty.contains($0.name) }.map {
            Case(group: $0.file.string, name: $0.name)
        }
        let found = report.findings.map { finding in
            let name = [finding.effect, finding.code.rawValue, finding.place.line.map { "line \($0)" }].compactMap(
                \.self
            ).joined(separator: " ")
            var one = Case(group: finding.place.file.string, name: name)
            if isStrict || finding.severity == .error {
                one.failure = (finding.code.rawValue, finding.text)
            } else {
                one.output = finding.text
            }
            return one
        }
        cases =
            passed + found
            + failures.map {
                Case(group: $0.place?.file.string ?? "calls", name: "unchecked", failure: ("unchecked", $0.description))
            }
    }

    init(_ results: [GoldenResult]) {
        suite = "stitchfx test"
        cases = results.map { result in
            Case(
                group: result.group ?? result.file.string, name: result.name ?? result.title,
                failure: result.status.isFailure ? (result.status.rawValue, result.message ?? "") : nil)
        }
    }

    var text: String {
        let counts =
            "name=\"\(suite)\" tests=\"\(cases.count)\" failures=\"\(cases.count { $0.failure != nil })\" errors=\"0\""
        let lines = cases.map { one in
            let failure = one.failure.map { kind, message in
                "<failure type=\"\(kind)\" message=\"\(Self.escaped(String(message.prefix { !$0.isNewline })))\">\(Self.escaped(message))</failure>"
            }
            let inside = failure ?? one.output.map { "<system-out>\(Self.escaped($0))</system-out>" } ?? ""
            return
                "    <testcase classname=\"\(Self.escaped(one.group))\" name=\"\(Self.escaped(one.name))\">\(inside)</testcase>"
        }
        let opening = [
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>", "<testsuites \(counts)>", "  <testsuite \(counts)>",
        ]
        return (opening + lines + ["  </testsuite>", "</testsuites>", ""]).joined(separator: "\n")
    }

    /// XML has no spelling for most control characters.
    private static func escaped(_ text: String) -> String {
        let allowed = text.unicodeScalars.map {
            $0.value < 32 && $0 != "\n" && $0 != "\t" || (0xfffe...0xffff).contains($0.value) ? "\u{fffd}" : String($0)
        }
        return allowed.joined().escaping(["&": "&amp;", "<": "&lt;", ">": "&gt;", "\"": "&quot;"])
    }
}
