import Support

/// The errors and included headers that clang printed on standard error, reduced to the user's own files.
package struct ClangMessages {
    package private(set) var includes: [FilePath] = []
    package private(set) var errors: [Diagnostic] = []
    /// The expressions that clang marked for the error at each place, where it was asked to give them.
    private(set) var ranges: [SourcePlace: [(start: SourcePlace, end: SourcePlace)]] = [:]

    /// `source` is the file that clang was given, whose path may have line breaks in it. `original` gives the user's place
    /// for one of clang's.
    package init(
        _ text: String, headerFolder: FilePath, source: FilePath = "", original: (SourcePlace) -> SourcePlace = { $0 }
    ) {
        var messages: [Diagnostic] = []
        for line in Self.lines(of: text, keepingWhole: source.string) {
            let afterDots = line.drop { $0 == "." }
            if line.first == ".", afterDots.first == " " {
                let path = FilePath(
                    String(afterDots.dropFirst()).replacing("\\\"", with: "\"").replacing("\\\\", with: "\\"))
                if path.relative(to: headerFolder) == nil && !includes.contains(path) { includes.append(path) }
            } else if line.hasPrefix("fix-it:\"") {
                guard let last = messages.last, last.severity != .warning, let file = last.place?.file else { continue }
                messages[messages.count - 1].fixIts += Self.fixIts(in: line, file: file, original: original)
            } else if line.first == " " || line.prefix(while: \.isNumber).count > 4, !messages.isEmpty {
                messages[messages.count - 1].excerpt.append(String(line))
            } else if let message = message(in: line, after: messages.last, original: original) {
                messages.append(message)
            }
        }
        func isInOurHeaders(_ message: Diagnostic) -> Bool {
            message.place.map { $0.file.relative(to: headerFolder) != nil || $0.file == "<scratch space>" } ?? false
        }
        for message in messages where message.severity != .warning {
            if message.severity == .error {
                errors.append(message)
            } else if let last = errors.indices.last, !isInOurHeaders(message) {
                // An error within one of our templates belongs at the user's line that brought it in.
                if isInOurHeaders(errors[last]) {
                    errors[last].place = message.place
                    errors[last].excerpt = message.excerpt
                    errors[last].fixIts = []
                } else {
                    errors[last].notes.append(message)
                }
            }
        }
        // Clang gives that line only with the first of a template's errors.
        if !errors.allSatisfy(isInOurHeaders) { errors.removeAll(where: isInOurHeaders) }
    }

    private static func lines(of text: String, keepingWhole path: String) -> [Substring] {
        guard let last = path.lastIndex(where: \.isNewline) else { return text.split(whereSeparator: \.isNewline) }
        let start = path[...last]
        return text.replacing(start, with: "\0").split(whereSeparator: \.isNewline).map {
            $0.replacing("\0", with: start)
        }
    }

    /// Warnings are dropped, so one is not read further, and a note on it counts as another.
    private mutating func message(
        in line: Substring, after previous: Diagnostic?, original: (SourcePlace) -> SourcePlace
    ) -> Diagnostic? {
        let markers = [": error: ", ": fatal error: ", ": warning: ", ": note: "].compactMap(line.firstRange(of:))
        guard let marker = markers.min(by: { $0.lowerBound < $1.lowerBound }) else {
            return line.wholeMatch(of: /(?:fatal )?error: (.*)/).map { Diagnostic(String($0.1)) }
        }
        let isNote = line[marker] == ": note: "
        if line[marker] == ": warning: " || isNote && previous?.severity == .warning {
            return Diagnostic("", severity: .warning)
        }
        var place: SourcePlace?
        if let match = line[..<marker.lowerBound].wholeMatch(of: /(?s)(.*?):(\d+):(\d+)(?::((?:\{[-:\d]+\})+))?/) {
            func at(_ line: Substring, _ column: Substring) -> SourcePlace {
                original(SourcePlace(file: "\(match.1)", line: Int(line), column: Int(column)))
            }
            place = at(match.2, match.3)
            if !isNote, let marked = match.4 {
                ranges[at(match.2, match.3)] = marked.matches(of: /(\d+):(\d+)-(\d+):(\d+)/).map {
                    (at($0.1, $0.2), at($0.3, $0.4))
                }
            }
        }
        return Diagnostic(
            inMetalSpelling(String(line[marker.upperBound...])), at: place, severity: isNote ? .note : .error)
    }

    /// Leaves out one whose text has an escape in it.
    private static func fixIts(in line: Substring, file: FilePath, original: (SourcePlace) -> SourcePlace) -> [FixIt] {
        guard let match = line.firstMatch(of: /":\{(\d+):(\d+)-(\d+):(\d+)\}:"([^\\]*)"$/) else { return [] }
        let places = [(match.1, match.2), (match.3, match.4)].map {
            original(SourcePlace(file: file, line: Int($0), column: Int($1)))
        }
        return [FixIt(from: places[0], to: places[1], text: inMetalSpelling(String(match.5)))]
    }
}
