import Support

/// One fault in an effect, in its catalog entry, or in a Swift call to it.
package struct Finding: Hashable, Sendable, Codable {
    /// Scripts and catalogs name findings by these words.
    package enum Code: String, Sendable, Codable, CaseIterable {
        case unreadable, compile, link, signature, duplicate
        case notCatalogued = "not-catalogued"
        case notWarmed = "not-warmed"
        case notDeclared = "not-declared"
        case catalogMismatch = "catalog-mismatch"
        case callUnknown = "call-unknown"
        case callKind = "call-kind"
        case callArguments = "call-arguments"
        case warmFailed = "warm-failed"
        case sampleOffset = "sample-offset"
        case notFinite = "not-finite"
        case outOfBounds = "out-of-bounds"
        case notPremultiplied = "not-premultiplied"
        case halfPrecision = "half-precision"
        case noVisibleEffect = "no-visible-effect"
        case unportable, undocumented

        package var severity: Diagnostic.Severity {
            switch self {
            case .notPremultiplied, .halfPrecision, .noVisibleEffect, .unportable, .undocumented: .warning
            default: .error
            }
        }
    }

    package var code: Code
    /// Nil when the fault is a whole file's.
    package var effect: String?
    package var place: SourcePlace
    /// The cause, and then the remedy.
    package var message: String
    package var notes: [Diagnostic]
    /// The line of source and a caret under it, where clang gave them.
    package var excerpt: [String] = []
    package var fixIts: [FixIt] = []
    /// The arguments of a `stitchfx` command that shows the fault.
    package var reproduction: [String]?

    package init(_ code: Code, effect: String?, at place: SourcePlace, _ message: String, notes: [Diagnostic] = []) {
        self.code = code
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
    }

    package var diagnostic: Diagnostic {
        var diagnostic = Diagnostic("\(message) [\(code.rawValue)]", at: place, severity: code.severity, notes: notes)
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
