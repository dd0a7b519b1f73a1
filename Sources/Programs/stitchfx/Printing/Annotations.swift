import DynamicChecks
import EffectModel
import Support

extension CheckReport {
    /// GitHub Actions' workflow commands, which put each finding beside its line in a pull request.
    var annotations: [String] {
        cautions.map { Self.annotation($0, title: "unchecked") }
            + findings.map { finding in
                var diagnostic = finding.diagnostic
                let details = finding.notes.map(\.headline) + [finding.command].compactMap(\.self)
                diagnostic.message = ([finding.message] + details).joined(separator: "\n")
                return Self.annotation(diagnostic, title: finding.code.rawValue)
            }
    }

    /// Markdown for a job's summary, since GitHub shows only ten annotations of a kind in a step.
    func jobSummary(endingWith summary: [String]) -> String {
        func text(_ plain: String) -> String {
            plain.unicodeScalars.map {
                $0.isASCII && !$0.properties.isAlphabetic && !("0"..."9").contains($0) && $0 != " "
                    ? "&#\($0.value);" : String($0)
            }.joined()
        }
        // GitHub drops a summary of over 1 MiB.
        let shown = findings.prefix(500)
        let rows = shown.map { finding in
            let place = SourcePlace(file: FilePath(Self.relativePath(finding.place.file)), line: finding.place.line)
            return
                "| \(finding.severity) | `\(finding.code.rawValue)` | \(text(place.description)) | \(text(String(finding.message.prefix(500)))) |"
        }
        let table =
            rows.isEmpty ? [] : ["| Severity | Finding | Place | Message |", "| --- | --- | --- | --- |"] + rows
        let rest = findings.count > shown.count ? ["The log has \(findings.count - shown.count) more."] : []
        let paragraphs =
            ["## StitchFX"] + summary.filter { !$0.hasPrefix(" ") }.map(text) + [table.joined(separator: "\n")] + rest
        return paragraphs.joined(separator: "\n\n") + "\n"
    }

    private static func annotation(_ diagnostic: Diagnostic, title: String) -> String {
        let escapes: [Unicode.Scalar: String] = ["%": "%25", "\r": "%0D", "\n": "%0A"]
        let place = diagnostic.place
        let properties: KeyValuePairs<String, String?> = [
            "file": place.map { relativePath($0.file) }, "line": place?.line.map(String.init),
            "col": place?.column.map(String.init), "title": title,
        ]
        let written = properties.compactMap { key, value in
            value.map { key + "=" + $0.escaping(escapes).escaping([":": "%3A", ",": "%2C"]) }
        }
        return "::\(diagnostic.severity) \(written.joined(separator: ","))::\(diagnostic.message.escaping(escapes))"
    }

    private static func relativePath(_ path: FilePath) -> String {
        (path.canonical.relative(to: .currentFolder) ?? path.canonical).string
    }
}

extension String {
    /// On either stream, GitHub Actions obeys a line that starts with `::` after any spaces, or has `##[` anywhere. This
    /// puts a backslash into each.
    var withoutWorkflowCommands: String {
        let scalars = Array(unicodeScalars)
        var text = UnicodeScalarView()
        var isLineStart = true
        for (index, scalar) in scalars.enumerated() {
            let opensCommand = isLineStart && scalars[index...].starts(with: "::".unicodeScalars)
            let opensOldCommand = scalar == "[" && scalars[..<index].suffix(2) == ["#", "#"]
            if opensCommand || opensOldCommand { text.append("\\") }
            text.append(scalar)
            isLineStart = Character(scalar).isNewline || (isLineStart && scalar.properties.isWhitespace)
        }
        return String(text)
    }
}
