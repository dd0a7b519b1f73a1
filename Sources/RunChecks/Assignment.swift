import Findings
import ShaderCalls
import Support

/// One effect to warm and sweep.
package struct Assignment: Sendable, Codable {
    package var file: String
    package var name: String
    /// Whether `file` is a plugin, and not Metal.
    package var isLibrary: Bool
    /// The view in points, if not the entry's or the usual one.
    package var size: SIMD2<Float>?
    package var calls: [CallReport.Site] = []
    /// Nil is every core.
    package var threadCount: Int?

    package init(file: String, name: String, isLibrary: Bool = false) {
        self.file = file
        self.name = name
        self.isLibrary = isLibrary
    }
}

/// What running one effect showed.
package struct Verdict: Sendable, Codable {
    /// Waived or not.
    package var findings: [Finding] = []
    /// The furthest that it sampled, in points. Nil if it takes no samples, or they could not be measured.
    package var reach: SIMD2<Float>?
    /// What was left unchecked, though no fault can be laid at the effect's door.
    package var doubts: [Unchecked] = []
}
