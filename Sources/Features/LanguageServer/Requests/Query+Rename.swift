import EffectModel
import StaticChecks
import Support

extension Query {
    func prepareRename() throws -> JSON {
        let cursor = try cursor()
        let word = Span(document, document.word(at: cursor))
        if try analysis()?.symbol(at: cursor, in: document) != nil { return documents.range(of: word) }
        guard isMetal else { return .null }
        return try askClangd { turn in
            try MetalSymbol(at: cursor, in: document, by: turn)?.isLibrary == false ? documents.range(of: word) : .null
        }
    }

    /// All of the edits or none: a rename that would break something is refused with the reason.
    func rename() throws -> JSON {
        guard let name = params["newName"].string else {
            throw ResponseError(.invalidParams, "a rename needs 'newName'")
        }
        let analysis = try analysis()
        guard let found = try occurrences(at: cursor(), in: analysis) else { return .null }
        guard name.utf8.allSatisfy(\.isInWord), name.first?.isNumber == false else {
            throw Diagnostic("'\(name)' is not a name")
        }
        guard !found.isLibrary else { throw Diagnostic("this name is Metal's own") }
        guard found.inMetal != nil || found.symbol?.argument == nil else {
            throw Diagnostic("renaming a param needs clangd")
        }

        let text = analysis?.documents ?? documents
        let inMetal = found.inMetal ?? [text.extent(of: found.symbol!.declaration)]
        let edits =
            try inMetal.map { Edit(span: $0, text: name) }
            + (found.symbol.map { try text.edits(renaming: $0, to: name) } ?? [])
        let renamed = text.applying(edits)
        if let analysis { try requireNoNewFinding(in: renamed, after: analysis, editing: edits) }
        // A name that hides another, or is hidden by one, still compiles. The first edit of a file does not move.
        let first = Span(renamed[inMetal[0].document.path], inMetal[0].range)
        if found.inMetal != nil, try metalOccurrences(of: first, in: renamed)?.spans.count != inMetal.count {
            throw Diagnostic("'\(name)' already means something else here")
        }
        return try text.workspaceEdit(edits, for: client)
    }

    private func requireNoNewFinding(in renamed: Documents, after old: Analysis, editing edits: [Edit]) throws {
        guard let session else { return }
        // What does not compile or parse may hide a use.
        let name = edits[0].span.text
        let broken = old.findings.first { finding in
            [.compile, .signature, .unreadable].contains(finding.code)
                && isMentioned(name, in: old.documents[finding.place.file].bytes)
                && (edits.contains { $0.span.document.path == finding.place.file.canonical }
                    || edits.contains { $0.span.document.path != document.path })
        }
        if let broken { throw Diagnostic("mend this before renaming: \(broken.message)", at: broken.place) }
        func key(_ finding: Finding) -> [AnyHashable] {
            [finding.code, finding.place.file.canonical, finding.place.line]
        }
        let known = Set(old.findings.map(key))
        // Generated Swift follows at the next `generate` or build.
        let new = try session.analysis(supposing: renamed).findings.first {
            $0.code != .staleGenerated && !known.contains(key($0))
        }
        if let new { throw Diagnostic("the new name would bring a finding: \(new.message)", at: new.place) }
    }
}

extension Documents {
    /// Those outside its Metal.
    fileprivate func edits(renaming symbol: EffectSymbol, to name: String) throws -> [Edit] {
        if let obstacle = symbol.obstacles.first {
            throw Diagnostic("'\(symbol.name)' cannot be renamed safely, since \(obstacle.message)", at: obstacle.place)
        }
        let qualified = (symbol.name.split(separator: "::").dropLast() + [name[...]]).joined(separator: "::")
        return try symbol.mentions.map { mention in
            guard let span = span(of: mention, naming: symbol) else {
                throw Diagnostic("'\(symbol.name)' is not spelled out here, so it cannot be renamed", at: mention.place)
            }
            return Edit(span: span, text: mention.spelling(of: qualified))
        }
    }
}
