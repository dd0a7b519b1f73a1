import Support

/// One fault in an effect, in its catalog entry, or in a Swift call to it.
package struct Finding: Hashable, Sendable, Codable {
    package var code: Code
    package var severity: Severity
    /// Nil when the fault is a whole file's.
    package var effect: String?
    /// The file that declares the effect, where its name alone may not tell it from another target's.
    package var effectFile: FilePath?
    package var place: SourcePlace
    /// The cause, and then the remedy.
    package var message: String
    package var notes: [Diagnostic]
    /// The line of source and a caret under it, where clang gave them.
    package var excerpt: [String] = []
    package var fixIts: [FixIt] = []
    /// For `sampleOffset`, what would cover the reach.
    package var neededOffset: SIMD2<Float>?
    /// How many of the last notes are faults of their own.
    private var laterFaultCount = 0
    /// The arguments of a `stitchfx` command that shows the fault.
    package var reproduction: [String]?

    package init(_ code: Code, effect: String?, at place: SourcePlace, _ message: String, notes: [Diagnostic] = []) {
        self.code = code
        severity = code.severity
        self.effect = effect
        self.place = place
        self.message = message
        self.notes = notes
    }

    /// One finding for all that `error` holds, since the later faults often follow from the first. They become notes.
    package init(_ code: Code, effect: String?, error: any Error, orAt place: SourcePlace) {
        let faults = error.diagnostics
        let first = faults.first ?? Diagnostic("\(error)")
        self.init(code, effect: effect, at: first.place ?? place, first.message, notes: first.notes)
        excerpt = first.excerpt
        fixIts = first.fixIts
        notes += faults.dropFirst().map { $0.with(.note) }
        laterFaultCount = faults.dropFirst().count
    }

    /// A finding for each of a compile's errors, for an editor to mark in its own place.
    package var separated: [Finding] {
        guard code == .compile else { return [self] }
        var first = self
        first.notes.removeLast(laterFaultCount)
        return [first]
            + notes.suffix(laterFaultCount).map { Finding(code, effect: effect, error: $0, orAt: place).with(severity) }
    }

    /// The same, with another severity.
    package func with(_ severity: Severity) -> Finding {
        var copy = self
        copy.severity = severity
        return copy
    }

    package var diagnostic: Diagnostic {
        var diagnostic = Diagnostic(
            "\(message) [\(code.rawValue)]", at: place, severity: severity == .error ? .error : .warning, notes: notes)
        diagnostic.excerpt = excerpt
        diagnostic.fixIts = fixIts
        return diagnostic
    }
}

extension Sequence<Finding> {
    /// By file and line. Findings at one line keep their order.
    package func sortedByPlace() -> [Finding] {
        sorted { ($0.place.file, $0.place.line ?? 0) < ($1.place.file, $1.place.line ?? 0) }
    }
}
