extension Finding {
    /// How much a finding counts.
    package enum Severity: String, Sendable, Codable, CaseIterable {
        /// The app would not build, a view would be blank, garbage or frozen, or the catalog is wrong.
        case error
        /// A person would see it, with values that the app can pass.
        case warning
        /// It is told only on request.
        case pedantic
        case off
    }

    /// Scripts and catalogs name findings by these words.
    package enum Code: String, Sendable, Codable, CodingKeyRepresentable, CaseIterable {
        case unreadable, compile, link, signature, duplicate
        case notCatalogued = "not-catalogued"
        case notWarmed = "not-warmed"
        case notDeclared = "not-declared"
        case catalogMismatch = "catalog-mismatch"
        case callUnknown = "call-unknown"
        case callLibrary = "call-library"
        case callKind = "call-kind"
        case callArguments = "call-arguments"
        case dateAsFloat = "date-as-float"
        case boundsInCanvas = "bounds-in-canvas"
        case platformView = "platform-view"
        case staleGenerated = "stale-generated"
        case warmUpNotCalled = "warm-up-not-called"
        case staleSuppression = "stale-suppression"
        case undocumented
        case warmFailed = "warm-failed"
        case alwaysClear = "always-clear"
        case sampleOffset = "sample-offset"
        case notFinite = "not-finite"
        case outOfBounds = "out-of-bounds"
        case unsetVariable = "unset-variable"
        case undefinedMaths = "undefined-maths"
        case noiseDegrades = "noise-degrades"
        case notPremultiplied = "not-premultiplied"
        case halfPrecision = "half-precision"
        case noVisibleEffect = "no-visible-effect"
        case unportable

        /// The greatest that it has. A finding that does little harm gets a lower one.
        package var severity: Severity {
            switch self {
            case .warmUpNotCalled, .staleSuppression, .undocumented, .unsetVariable, .undefinedMaths, .noiseDegrades,
                .notPremultiplied, .halfPrecision, .noVisibleEffect:
                .warning
            case .unportable: .pedantic
            default: .error
            }
        }

        /// Whether only drawing shows it. Those codes come last.
        package var needsDrawing: Bool { Self.allCases.drop { $0 != .warmFailed }.contains(self) }

        /// False where silence would pass what was never read.
        package var canBeSilenced: Bool { self != .unreadable }
    }
}
