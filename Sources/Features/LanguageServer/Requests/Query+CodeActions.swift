import DynamicChecks
import EffectModel
import EffectProject
import Support

extension Query {
    func codeActions() throws -> JSON {
        let range = try document.offsets(of: params["range"], in: documents.encoding)
        let lines = document.line(at: range.lowerBound) + 1...document.line(at: range.upperBound) + 1
        guard let analysis = try analysis() else { return [] }
        let findings = analysis.findings.filter {
            lines.contains($0.place.line ?? 1) && $0.place.file.canonical == document.path
        }
        let fixes = try
            (findings.flatMap { finding in try cures(for: finding, in: analysis).map { (finding, $0) } }
            + findings.compactMap { finding in try suppression(of: finding).map { (finding, $0) } })
            .uniqued { [$0.1["edit"], $0.1["command"]] }.map { finding, fix in
                var action = fix
                action["kind"] = "quickfix"
                action["diagnostics"] = [analysis.documents.diagnostic(of: finding, in: document)]
                return action
            }
        // Some editors have no code lenses.
        let previews = previews(in: analysis).filter { $0.line < lines.upperBound }.suffix(1).map { preview -> JSON in
            let title = "Preview '\(preview.name)'"
            return [
                "title": .string(title), "kind": "source.preview",
                "command": command(.preview, titled: title, for: preview.name),
            ]
        }
        let kinds = params["context"]["only"].elements.compactMap(\.string)
        let actions = (fixes + previews).filter { action in
            kinds.isEmpty || kinds.contains { "\(action["kind"].string!).".hasPrefix($0 + ".") }
        }
        guard client.capability("textDocument.codeAction.codeActionLiteralSupport") == .null else {
            return .array(actions)
        }
        return .array(actions.map { $0["command"] }.filter { $0 != .null })
    }

    private func cures(for finding: Finding, in analysis: Analysis) throws -> [JSON] {
        var actions = try ([finding.fixIts] + finding.notes.map(\.fixIts)).filter { !$0.isEmpty }.map { fixIts in
            let edits = fixIts.map { Edit($0, in: analysis.documents) }
            let title =
                finding.code == .callArguments
                ? "Pass the arguments that '\(finding.effect ?? "")' takes" : Self.title(of: edits)
            return try action(title, edits)
        }
        if analysis.check.canRepair(finding) {
            // A new entry's offset is measured, which takes too long to do for a list of actions.
            let title =
                finding.effect.map {
                    finding.code == .notWarmed ? "Warm '\($0)' in the catalog" : "Complete the catalog for '\($0)'"
                }
                ?? "Write a catalog, with entries and a warm-up list"
            actions.append(["title": .string(title), "command": command(.repair, titled: title, for: finding.effect)])
        }
        if let offset = finding.neededOffset, let edit = try edit(declaring: offset, for: finding, in: analysis) {
            actions.append(
                try action("Declare a maxSampleOffset of \(offset.x.shortText) by \(offset.y.shortText)", [edit]))
        }
        return actions
    }

    private static func title(of edits: [Edit]) -> String {
        edits.map { edit in
            let (old, new) = (edit.span.text.trimmed, edit.text.trimmed)
            return old.isEmpty ? "Insert '\(new)'" : new.isEmpty ? "Remove '\(old)'" : "Change '\(old)' to '\(new)'"
        }.joined(separator: "; ")
    }

    /// In the catalog or in the call, whichever the finding is at.
    private func edit(declaring offset: SIMD2<Float>, for finding: Finding, in analysis: Analysis) throws -> Edit? {
        if document.path.kind == .catalog, let effect = finding.effect {
            var editor = try CatalogEditor(path: document.path, unsaved: analysis.documents.unsaved)
            try editor.setOffset(offset, of: effect)
            return Edit(changing: document, into: editor.bytes)
        }
        let use = analysis.check.swift?.swift.calls.flatMap(\.uses).first { $0.maxSampleOffset?.place == finding.place }
        let size = "CGSize(width: \(offset.x.shortText), height: \(offset.y.shortText))"
        return use?.offsetRange.map { Edit(FixIt(from: $0.start, to: $0.end, text: size), in: analysis.documents) }
    }

    /// Nil where a comment would hide an error that Xcode still has, or would cut a macro short.
    private func suppression(of finding: Finding) throws -> JSON? {
        guard let line = finding.place.line.map({ $0 - 1 }),
            ![.unreadable, .compile, .link, .staleSuppression].contains(finding.code),
            line == 0 || document.bytes[document.range(ofLine: line - 1)].last != UInt8(ascii: "\\")
        else { return nil }
        let start = document.offset(of: SourcePlace(file: document.path, line: line + 1))
        let indent = document[document.bytes[start...].prefix(while: \.isBlank).indices]
        let comment = "\(indent)// stitchfx:disable:next \(finding.code.rawValue)\(document.lineEnding)"
        return try action(
            "Suppress '\(finding.code.rawValue)' on this line",
            [Edit(span: Span(document, start..<start), text: comment)])
    }

    private func action(_ title: String, _ edits: [Edit]) throws -> JSON {
        ["title": .string(title), "edit": try documents.workspaceEdit(edits, for: client)]
    }
}
