import Support

/// Adds the cure to one of clang's errors, and a fix-it where the cure is mechanical.
struct ErrorAdvice {
    /// An error, and where it is in its file's text.
    struct Site {
        let error: Diagnostic
        let source: SourceBuffer
        let offset: Int
        /// The expressions that clang marked.
        let ranges: [Range<Int>]

        var message: String { error.message }
        var line: Range<Int> { source.line(at: offset) }
        var restOfLine: String { source.text(from: offset, to: line.upperBound) }

        /// The error with a cure after it, in place of any guess of clang's.
        func cured(_ cure: String, fixIts: [FixIt] = []) -> Diagnostic {
            var cured = error
            cured.message = (message.split(separator: "; did you mean").first.map(String.init) ?? message) + "; " + cure
            cured.notes.removeAll { $0.message.hasSuffix("' declared here") }
            // Within a macro, the error's place is that of the macro's name.
            cured.fixIts = error.notes.contains { $0.message.hasPrefix("expanded from macro") } ? [] : fixIts
            return cured
        }

        func reworded(_ message: String) -> Diagnostic { Diagnostic(message, at: error.place) }

        func fixIts(renaming name: String, to text: String) -> [FixIt] {
            source.word(at: offset) == name
                ? [source.fixIt(replacing: offset..<offset + name.utf8.count, with: text)] : []
        }

        func fixIts(wrappingRange index: Int, in function: String) -> [FixIt] {
            ranges.indices.contains(index) ? source.fixIts(wrapping: ranges[index], in: function) : []
        }
    }

    let unit: TranslationUnit
    private let messages: ClangMessages
    private let failedCalls: [Node]

    init(unit: TranslationUnit, messages: ClangMessages) {
        self.unit = unit
        self.messages = messages
        failedCalls = unit.root.descendants {
            $0.kind == "RecoveryExpr" && $0.inner.count > 1 && $0.inner[0].kind == "UnresolvedLookupExpr"
        }
    }

    func improved(_ original: Diagnostic) -> Diagnostic {
        var error = original
        func note(_ message: String) -> Diagnostic { Diagnostic(message, at: original.place, severity: .note) }
        guard error.missingHeader == nil else {
            error.notes.append(note("if it is in another folder, give that with -I"))
            return error
        }
        guard let place = error.place, case let source = unit.sources[place.file], let offset = source.offset(of: place)
        else { return error }
        let arguments = failedCalls.first { $0.place == place }.map { Array($0.inner.dropFirst()) } ?? []
        if !arguments.isEmpty {
            // This stands in for clang's list of every overload.
            let types = arguments.map { inMetalSpelling($0.spelling(.type)).trimmingPrefix("const ") }
            error.notes.insert(note("the arguments are (\(types.joined(separator: ", ")))"), at: 0)
        }
        let ranges = (messages.ranges[place] ?? []).compactMap { range -> Range<Int>? in
            guard let start = source.offset(of: range.start), let end = source.offset(of: range.end), start < end else {
                return nil
            }
            return start..<end
        }
        let site = Site(error: error, source: source, offset: offset, ranges: ranges)
        return adviceOnName(site) ?? adviceOnCall(site, arguments: arguments) ?? adviceOnTypes(site) ?? adviceOnSyntax(
            site)
            ?? error
    }

    private func adviceOnSyntax(_ site: Site) -> Diagnostic? {
        if site.message.hasPrefix("variable length arrays") {
            var error = site.error
            error.message = "an array's length must be a constant; give it the greatest length that it needs"
            return error
        }
        if site.message.hasPrefix("'main' must return") {
            return site.reworded("a function cannot be called 'main' in Metal; make it a [[stitchable]] effect")
        }
        if site.message.hasPrefix("'double' is not") {
            var error = site.error
            error.fixIts = site.fixIts(renaming: "double", to: "float")
            return error
        }
        let line = site.source.text(from: site.line.lowerBound, to: site.line.upperBound)
        if site.message.hasPrefix("expected"), line.contains(/=\s*\w+\s*\[\w*\]\s*\(/) {
            return site.cured("Metal writes an array's values in braces, as in 'float a[2] = {1, 2}'")
        }
        // Our headers define these words away, so clang stumbles just after one.
        let isSyntax = ["expected", "decomposition", "structured binding", "indirection"].contains(
            where: site.message.hasPrefix)
        let named = line.matches(of: /(\w+)\s*[-=;,\[.+*\/)]/).map { String($0.1) }.first(
            where: LanguageRules.keywords.contains)
        return isSyntax ? named.map { site.reworded(LanguageRules.keywordMessage($0)) } : nil
    }
}
