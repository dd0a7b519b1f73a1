import EffectModel
import ShaderIR
import Support

/// A Metal file that compiles. Not for use from two threads at once.
package final class MetalSource {
    /// The `[[stitchable]]` functions that SwiftUI could not stitch.
    package private(set) var unstitchable: [(name: String, reason: Diagnostic)] = []

    private var functions: [StitchableFunction] = []
    private let linker: Linker

    init(_ unit: TranslationUnit, reader: MetalReader) {
        linker = Linker(unit, reader: reader)
        for function in unit.definitions where function.isFunction && unit.isStitchable(function) {
            do { functions.append(try StitchableFunction(function)) } catch {
                unstitchable.append((StitchableFunction.name(of: function), error))
            }
        }
    }

    /// In the order of the source.
    package var effects: [EffectDeclaration] { functions.map(\.declaration) }

    /// The user's files that were read: this one, its includes, and those of the neighbours that `lower` has needed.
    package var dependencies: [String] { linker.dependencies }

    /// Gives optimised, validated IR, or throws a `Diagnostic` at the first thing that cannot be run.
    package func lower(_ signature: EffectSignature, arithmetic: Arithmetic) throws -> ValidShader {
        let wanted = signature.declaration

        guard let function = functions.first(where: { $0.declaration == wanted }) else {
            throw Diagnostic("'\(wanted.name)' changed while it was being compiled", at: wanted.place)
        }
        return try withLargeStack {
            try Lowering(linker: linker, arithmetic: arithmetic).shader(for: function.node, signature: signature)
        }
    }
}
