import Support

/// One fault in an effect, in its catalog entry, or in a Swift call to it.
package struct Finding: Hashable, Sendable, Codable {
    /// Scripts and catalogs name findings by these words.
    package enum Code: String, Sendable, Codable, CaseIterable {
        case compile, signature, duplicate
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
        case unportable

        package var severity: Diagnostic.Severity {
            switch self {
            case .notPremultiplied, .halfPrecision, .noVisibleEffect, .unportable: .warning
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
    /// The arguments of a `stitchfx` command that shows the fault.
    package var reproduction: [String]?

    package init(_ code: Code, effect: String?, at place: SourcePlace, _ message: String, notes: [Diagnostic] = []) {
        self.code = code
        self.effect = effect
        self.place = place
        self.message = message
        self.notes = notes
    }

    package var diagnostic: Diagnostic {
        Diagnostic("\(message) [\(code.rawValue)]", at: place, severity: code.severity, notes: notes)
    }
}
