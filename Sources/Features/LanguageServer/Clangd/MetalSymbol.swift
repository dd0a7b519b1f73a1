import Support

/// What a word in Metal stands for, as clangd resolves it.
struct MetalSymbol {
    let word: Span
    let isLibrary: Bool
    private let details: JSON

    /// Nil if the word is no name.
    init?(at offset: Int, in document: Document, by turn: ClangdSession.Turn) throws {
        let word = Span(document, document.word(at: offset))
        guard !word.range.isEmpty else { return nil }
        let found = try turn.request("symbolInfo", at: word.range.lowerBound, in: document).elements
        guard let details = found.first(where: { $0["name"].string == word.text }) else { return nil }
        self.word = word
        self.details = details
        // A macro has no declaration, but it can be gone to.
        let declaration =
            try details["declarationRange"].members.map(JSON.object)
            ?? turn.request("definition", at: word.range.lowerBound, in: document).elements.first
        isLibrary = declaration.map { turn.isLibrary($0["uri"]) } ?? true
    }

    /// Whether no other file can name it.
    private var isLocal: Bool {
        let usr = details["usr"].string ?? ""
        return details["containerName"].string.map { !$0.isEmpty && !$0.hasSuffix("::") } == true
            || word.document.path.kind == .metal && usr.hasPrefix("c:\(word.document.path.name)@")
    }

    /// Its body or its value if any of `files` has that, or else its declaration.
    func definition(among files: [FilePath], in documents: Documents, by turn: ClangdSession.Turn) throws -> Span? {
        var place = details["definitionRange"]
        if place == .null && details["declarationRange"] != .null {
            place =
                try namesakes(among: files, in: documents, by: turn) { $0.details["definitionRange"] }.first {
                    $0 != .null
                } ?? .null
        }
        if place == .null {
            place = try turn.request("definition", at: word.range.lowerBound, in: word.document).elements.first ?? .null
        }
        guard let document = FilePath(uri: place["uri"]).map({ documents[$0] }) else { return nil }
        return Span(document, document.word(at: try document.offset(of: place["range"]["start"], in: .utf8)))
    }

    /// Wherever `files` spell it out. Each file is asked in turn, so clangd needs no index.
    func occurrences(among files: [FilePath], in documents: Documents, by turn: ClangdSession.Turn) throws -> [Span] {
        try namesakes(among: files, in: documents, by: turn) { own in
            let document = own.word.document
            let ranges =
                try turn.request("documentHighlight", at: own.word.range.lowerBound, in: document).elements.map {
                    $0["range"]
                }
                + turn.request(
                    "references", at: own.word.range.lowerBound, in: document, ["context": ["includeDeclaration": true]]
                ).elements
                .filter { FilePath(uri: $0["uri"])?.canonical == document.path }.map { $0["range"] }
            return try [own.word]
                + ranges.map { Span(document, try document.offsets(of: $0, in: .utf8)) }.filter { $0.text == word.text }
        }.joined().uniqued(by: \.self).sorted {
            ($0.document.path, $0.range.lowerBound) < ($1.document.path, $1.range.lowerBound)
        }
    }

    /// Calls `work` with this symbol as each file first has it.
    private func namesakes<Output>(
        among files: [FilePath], in documents: Documents, by turn: ClangdSession.Turn,
        _ work: (MetalSymbol) throws -> Output
    ) throws -> [Output] {
        var outputs = [try work(self)]
        for path in isLocal || isLibrary ? [] : files where path != word.document.path {
            let document = documents[path]
            for range in document.ranges(ofWord: word.text) {
                guard let other = try MetalSymbol(at: range.lowerBound, in: document, by: turn), isSame(as: other)
                else { continue }
                outputs.append(try work(other))
                break
            }
            if documents.open[path] == nil { try turn.close(path) }
        }
        return outputs
    }

    private func isSame(as other: MetalSymbol) -> Bool {
        details["usr"] == other.details["usr"] && !other.isLocal
            || details["declarationRange"] != .null && details["declarationRange"] == other.details["declarationRange"]
    }
}
