import MetalFrontEnd
import Support

extension Query {
    private static let hoverFormats = "textDocument.hover.contentFormat"

    func hover() throws -> JSON {
        let cursor = try cursor()
        guard isMetal else { return try effectHover(at: cursor) }
        return try askClangd { turn in
            let word = Span(document, document.word(at: cursor))
            guard !word.range.isEmpty,
                let theirs = try turn.request("hover", at: word.range.lowerBound, in: document)["contents"]["value"]
                    .string,
                // clangd takes what it could not parse for an `int`.
                !theirs.contains("<recovery")
            else { return .null }
            let isLibrary = try MetalSymbol(at: cursor, in: document, by: turn)?.isLibrary ?? false
            let (code, summary) = Self.parts(of: inMetalSpelling(theirs), word: word.text, isLibrary: isLibrary)
            return [
                "contents": markup(code: code, summary: summary, formats: Self.hoverFormats),
                "range": documents.range(of: word),
            ]
        }
    }

    /// The declaration and the prose of clangd's Markdown, or ours for a name of the library's.
    private static func parts(of markdown: String, word: String, isLibrary: Bool) -> (code: String, summary: String) {
        let sections = markdown.split(separator: "```cpp\n", maxSplits: 1, omittingEmptySubsequences: false)
        let lines = (sections.dropFirst().first?.split(separator: "\n") ?? []).prefix { $0 != "```" }
        let code = lines.filter { !$0.hasPrefix("// In ") }.joined(separator: "\n").replacing("public: ", with: "")
        guard isLibrary else {
            // The rest repeats the declaration.
            let prose = sections[0].split(separator: "\n").map(\.trimmed).drop { $0 != "---" }.filter { line in
                !["---", "→", "Parameters:", "- `", "Size:", "Offset:", "Passed "].contains(where: line.hasPrefix)
                    && !(line.hasPrefix("Type:") && !code.isEmpty && !code.contains("auto"))
            }
            return (
                code, prose.filter { !$0.isEmpty }.joined(separator: "  \n").replacing(/\s\(aka [^()]*\)/, with: "")
            )
        }
        if let signature = LibrarySignature(code) { return (signature.text, signature.entry.summary) }
        if let entry = LibraryEntry[word] { return (word, entry.summary) }
        if let type = word.wholeMatch(of: /([a-z]+)([234])(?:x([234]))?/), code.hasPrefix("typedef") {
            return (
                word,
                type.3.map { "A matrix of \(type.2) columns, each a \(type.1)\($0)." }
                    ?? "A vector of \(type.2) \(type.1) values."
            )
        }
        // A swizzle is a static member only in our headers.
        return (code.split(separator: "\n").first.map { String($0.trimmingPrefix("static ")) } ?? word, "")
    }

    /// The Metal declaration, for a name in Swift or in a catalog.
    private func effectHover(at cursor: Int) throws -> JSON {
        guard let analysis = try analysis(), let (symbol, word) = analysis.symbol(at: cursor, in: document) else {
            return .null
        }
        let start = analysis.documents.extent(of: symbol.effect.declaration.place)
        let rest = start.document.bytes[
            start.document.range(ofLine: start.document.line(at: start.range.lowerBound)).lowerBound...]
        let code = start.document[rest.prefix { $0 != UInt8(ascii: "{") }.indices].trimmed
        let summary = "A \(symbol.effect.bound.signature.kind.rawValue) effect."
        return [
            "contents": markup(code: code, summary: summary, formats: Self.hoverFormats),
            "range": documents.range(of: word),
        ]
    }
}
