/// A place in a user's file. Lines and columns count from 1.
package struct SourcePlace: Hashable, Sendable, Codable, CustomStringConvertible {
    package var file: FilePath
    package var line: Int?
    package var column: Int?

    package init(file: FilePath, line: Int? = nil, column: Int? = nil) {
        self.file = file
        self.line = line
        self.column = column
    }

    /// The same for every spelling of the file's path.
    package var canonical: SourcePlace { SourcePlace(file: file.canonical, line: line, column: column) }

    package var description: String {
        ([file.string] + [line, column].compactMap { $0.map(String.init) }).joined(separator: ":")
    }
}

/// Text from `start` up to `end`.
package struct TextRange: Hashable, Sendable, Codable {
    package var start, end: SourcePlace

    package init(from start: SourcePlace, to end: SourcePlace) {
        self.start = start
        self.end = end
    }
}

/// An edit that mends a fault: `text` takes the place of all from `start` up to `end`.
package struct FixIt: Hashable, Sendable, Codable {
    package var start, end: SourcePlace
    package var text: String

    package init(from start: SourcePlace, to end: SourcePlace, text: String) {
        self.start = start
        self.end = end
        self.text = text
    }
}

/// A message for the user, printed as a compiler's is.
package struct Diagnostic: Error, Hashable, Sendable, Codable, CustomStringConvertible {
    /// How serious a message is.
    package enum Severity: String, Sendable, Codable {
        case error, warning, note
    }

    package var severity: Severity
    package var message: String
    package var place: SourcePlace?
    package var notes: [Diagnostic]
    /// The line of source and a caret under it, where clang gave them.
    package var excerpt: [String] = []
    /// To be made together.
    package var fixIts: [FixIt] = []

    package init(_ message: String, at place: SourcePlace? = nil, severity: Severity = .error, notes: [Diagnostic] = [])
    {
        self.severity = severity
        self.message = message
        self.place = place
        self.notes = notes
    }

    package init(explaining error: any Error) {
        self = (error as? any Diagnosable)?.diagnostic ?? Diagnostic("\(error)")
    }

    /// The same message, with another severity.
    package func with(_ severity: Severity) -> Diagnostic {
        var copy = self
        copy.severity = severity
        return copy
    }

    /// The first line, without the notes.
    package var headline: String { (place.map { "\($0): " } ?? "") + "\(severity): \(message)" }

    package var description: String { ([headline] + excerpt + notes.map(\.description)).joined(separator: "\n") }
}

/// An error that can be told as a diagnostic.
package protocol Diagnosable: Error {
    var diagnostic: Diagnostic { get }
}

extension Diagnostic: Diagnosable {
    package var diagnostic: Diagnostic { self }
}

/// Several faults found in one go.
package struct Diagnostics: Error, Sendable, CustomStringConvertible {
    package var all: [Diagnostic]

    package init(_ all: [Diagnostic]) { self.all = all }

    package var description: String { all.map(\.description).joined(separator: "\n") }
}

extension Error {
    /// All that this error has to tell the user.
    package var diagnostics: [Diagnostic] { (self as? Diagnostics)?.all ?? [Diagnostic(explaining: self)] }
}

/// Takes the warnings and notes of a library, which itself prints nothing.
package typealias DiagnosticHandler = @Sendable (Diagnostic) -> Void
