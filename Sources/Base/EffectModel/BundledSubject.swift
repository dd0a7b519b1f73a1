import Support

/// A picture that the command carries, for effects to be drawn over.
package enum BundledSubject: String, CaseIterable, Sendable, Codable {
    case landscape, card, text, button, phone

    /// What comes before its name wherever a picture's path may stand.
    package static let prefix = "subject:"

    package var reference: FilePath { FilePath(Self.prefix + rawValue) }

    /// Within `Effects`. The name gives the scale.
    package var file: FilePath {
        FilePath("Subjects/\(rawValue)\(self == .landscape || self == .card ? "" : "@3x").png")
    }

    package init?(reference: FilePath) {
        guard let subject = Self.allCases.first(where: { $0.reference == reference }) else { return nil }
        self = subject
    }
}
