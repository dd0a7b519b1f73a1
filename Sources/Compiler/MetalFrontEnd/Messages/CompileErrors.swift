import Support

/// Puts together the errors that the user sees for one file: clang's, with advice, and those of `InvalidMetal`.
enum CompileErrors {
    private static let limit = 20

    /// Clang's errors within functions for other frameworks are left out: our headers lack much of what those use, and
    /// they are never run.
    static func all(in unit: TranslationUnit, from messages: ClangMessages) -> [Diagnostic] {
        let foreign = messages.errors.isEmpty ? [] : unit.root.descendants(where: \.isForAnotherFramework)
        let kept = messages.errors.filter { error in !foreign.contains { $0.spans(error.place) } }
        // Without a header, what is left of the file says little.
        let isWhole = !kept.contains { $0.missingHeader != nil }
        let ours = isWhole ? InvalidMetal.errors(in: unit, besides: kept) : []
        guard !kept.isEmpty || !ours.isEmpty else { return [] }

        let advice = ErrorAdvice(unit: unit, messages: messages)
        // Clang may complain twice of one word, first as a value and then as a type.
        var errors = kept.prefix(limit).map(advice.improved).uniqued { error -> [AnyHashable] in
            error.fixIts.isEmpty ? [error.place, error.message] : [error.place, error.fixIts]
        }
        for error in ours.prefix(limit) {
            let later = errors.firstIndex {
                $0.place?.file == error.place?.file && $0.place?.line ?? 0 > error.place?.line ?? 0
            }
            errors.insert(error, at: later ?? errors.endIndex)
        }
        // Several errors may want one edit, such as a missing `#include`.
        var offered = Set<[FixIt]>()
        return errors.prefix(limit).map { error in
            var error = error
            if !offered.insert(error.fixIts).inserted { error.fixIts = [] }
            return error.withExcerpts(from: unit.sources)
        }
    }
}

extension Diagnostic {
    /// The longest line that is shown, in bytes.
    private static let excerptLimit = 400

    /// Gives the line of source, a caret and a lone fix-it's text. Clang's own would show our patches and our headers' names.
    fileprivate func withExcerpts(from sources: SourceBuffers) -> Diagnostic {
        var copy = self
        copy.excerpt = []
        copy.notes = notes.map { $0.withExcerpts(from: sources) }
        for index in notes.indices where notes[index].place == place { copy.notes[index].excerpt = [] }
        guard let place, let number = place.line, case let source = sources[place.file],
            let offset = source.offset(of: place),
            case let line = source.line(at: offset), line.count <= Self.excerptLimit
        else { return copy }
        func shown(to end: Int) -> String {
            let text = source.text(from: line.lowerBound, to: end).unicodeScalars.filter { $0 != "\u{feff}" }
            return String(String.UnicodeScalarView(text.map { $0.properties.generalCategory == .control ? " " : $0 }))
        }
        let label = String(repeating: " ", count: max(5 - String(number).count, 1)) + String(number)
        func marking(_ text: String, at offset: Int) -> String {
            String(repeating: " ", count: label.count) + " | " + String(repeating: " ", count: shown(to: offset).count)
                + text
        }
        copy.excerpt = ["\(label) | \(shown(to: line.upperBound))", marking("^", at: offset)]
        if fixIts.count == 1, let fixIt = fixIts.first, fixIt.start.line == number, !fixIt.text.isEmpty,
            !fixIt.text.contains("\n"), let start = source.offset(of: fixIt.start)
        {
            copy.excerpt.append(marking(fixIt.text, at: start))
        }
        return copy
    }
}
