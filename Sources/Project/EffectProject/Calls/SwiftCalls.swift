import EffectModel
import Support

/// The shader calls found in a set of Swift files.
package struct SwiftCalls: Hashable, Sendable, Codable {
    package var calls: [ShaderCall] = []
    /// Files that could not be read, whose calls are therefore missing.
    package var unread: [Unchecked] = []
    /// The kinds of the modifiers whose shaders could not be followed, and so may be any.
    package var openKinds: Set<EffectKind> = []

    /// The files that `stitchfx generate` wrote, and those that call their `warmUp()`.
    package var generated: Set<FilePath> = [], warmUpCallers: Set<FilePath> = []

    package init() {}
}

/// A call or a file that could not be checked, with the reason.
package struct Unchecked: Hashable, Sendable, Codable {
    package var place: SourcePlace
    package var reason: String

    package init(at place: SourcePlace, because reason: String) {
        self.place = place
        self.reason = reason
    }
}
