import EffectModel
import ShaderIR
import Support

/// Has clang parse and type Metal files.
package struct MetalReader: Sendable {
    /// Our headers are written to `workFolder` and precompiled there on first use, safely under concurrent runs. The
    /// caller gives a folder that is particular to this clang and this build of StitchFX.
    package init(clang: String, workFolder: String, includeFolders: [String] = [], macros: [String] = []) {}

    /// Throws `Diagnostics` if the file does not compile.
    package func read(_ path: String) throws -> MetalSource { throw Diagnostic("unfinished") }
}

/// A Metal file that compiles. Not for use from two threads at once.
package final class MetalSource {
    /// In the order of the source.
    package let effects: [EffectDeclaration] = []
    /// The `[[stitchable]]` functions that SwiftUI could not stitch.
    package let unstitchable: [(name: String, reason: Diagnostic)] = []
    /// The user's files that were read: this one, its includes, and those of the neighbours that `lower` has needed.
    package private(set) var dependencies: [String] = []

    /// Gives optimised, validated IR, or throws a `Diagnostic` at the first thing that cannot be run.
    package func lower(_ signature: EffectSignature, arithmetic: Arithmetic) throws -> ValidShader {
        throw Diagnostic("unfinished")
    }
}
