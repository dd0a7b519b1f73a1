import StaticChecks
import Support

/// All the places that name one thing.
struct Occurrences {
    /// In Metal. Nil without clangd.
    var inMetal: [Span]?
    /// Nil unless it is an effect or an effect's argument.
    var symbol: EffectSymbol?
    var isLibrary = false
}

extension Query {
    func definition() throws -> JSON {
        let cursor = try cursor()
        guard isMetal else {
            guard let analysis = try analysis(), let symbol = analysis.symbol(at: cursor, in: document)?.symbol else {
                return .null
            }
            return analysis.documents.location(of: analysis.documents.extent(of: symbol.declaration))
        }
        let files = metalFiles
        return try askClangd { turn in
            guard let symbol = try MetalSymbol(at: cursor, in: document, by: turn) else {
                // The name of a header.
                let file = try turn.request("definition", at: cursor, in: document).elements.first {
                    !turn.isLibrary($0["uri"])
                }
                return file.flatMap { FilePath(uri: $0["uri"]) }.map {
                    documents.location(of: Span(documents[$0], 0..<0))
                } ?? .null
            }
            return try symbol.isLibrary
                ? .null : symbol.definition(among: files, in: documents, by: turn).map(documents.location) ?? .null
        }
    }

    func references() throws -> JSON {
        let analysis = try analysis()
        guard let found = try occurrences(at: cursor(), in: analysis) else { return .null }
        let text = analysis?.documents ?? documents
        let declaration = found.symbol.map { text.extent(of: $0.declaration) }
        var spans =
            (found.inMetal ?? [declaration].compactMap(\.self))
            + (found.symbol.map { symbol in
                symbol.mentions.compactMap { text.span(of: $0, naming: symbol) }
            } ?? [])
        if params["context"]["includeDeclaration"] != true {
            let own =
                try declaration
                ?? clangd.ask(about: text, in: session) { turn in
                    try MetalSymbol(at: cursor(), in: document, by: turn)?.definition(
                        among: metalFiles, in: text, by: turn)
                }?.flatMap(\.self)
            spans.removeAll { $0 == own }
        }
        return .array(spans.map(text.location))
    }

    /// Nil if nothing is named there.
    func occurrences(at cursor: Int, in analysis: Analysis?) throws -> Occurrences? {
        let text = analysis?.documents ?? documents
        var found = Occurrences(symbol: analysis?.symbol(at: cursor, in: document)?.symbol)
        guard isMetal || found.symbol != nil else { return nil }
        let origin = found.symbol.map { text.extent(of: $0.declaration) } ?? Span(document, document.word(at: cursor))
        if let (spans, isLibrary) = try metalOccurrences(of: origin, in: text) {
            found.inMetal = spans
            found.isLibrary = isLibrary
        }
        if let spans = found.inMetal, found.symbol == nil {
            found.symbol = analysis?.symbols.first { symbol in
                symbol.name.hasSuffix(origin.text) && spans.contains(text.extent(of: symbol.declaration))
            }
        }
        return found.symbol == nil && found.inMetal == nil ? nil : found
    }

    /// Nil without clangd, or if the word names nothing.
    func metalOccurrences(of word: Span, in text: Documents) throws -> (spans: [Span], isLibrary: Bool)? {
        let files = metalFiles
        return try clangd.ask(about: text, in: session) { turn in
            try MetalSymbol(at: word.range.lowerBound, in: word.document, by: turn).map {
                (try $0.occurrences(among: files, in: text, by: turn), $0.isLibrary)
            }
        }?.flatMap(\.self)
    }

    /// The project's Metal files and their headers, by canonical path.
    private var metalFiles: [FilePath] { Set((session?.reads.all ?? []).flatMap(\.sources)).sorted() }
}

extension Analysis {
    /// The effect or the argument that is declared or mentioned at the cursor.
    func symbol(at cursor: Int, in document: Document) -> (symbol: EffectSymbol, word: Span)? {
        let line = document.line(at: cursor) + 1
        func isHere(_ place: SourcePlace) -> Bool { place.line == line && place.file.canonical == document.path }
        for symbol in symbols {
            let spans =
                [symbol.declaration].filter(isHere).map(documents.extent)
                + symbol.mentions.filter { isHere($0.place) }.compactMap { documents.span(of: $0, naming: symbol) }
            if let word = spans.first(where: { $0.touches(cursor) }) { return (symbol, word) }
        }
        return nil
    }
}

extension Documents {
    /// The name itself. Nil if it is not spelled out there.
    func span(of mention: EffectSymbol.Mention, naming symbol: EffectSymbol) -> Span? {
        let document = self[mention.place.file]
        let start = document.offset(of: mention.place)
        let name = document.bytes[start...].drop { "\"'`".utf8.contains($0) }.prefix(
            mention.spelling(of: symbol.name).utf8.count)
        return name.elementsEqual(mention.spelling(of: symbol.name).utf8) ? Span(document, name.indices) : nil
    }
}
