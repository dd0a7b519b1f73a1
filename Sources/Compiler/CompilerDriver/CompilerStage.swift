import CodeGen
import EffectModel
import ShaderIR
import Support

/// A form that a shader takes on its way to a library, which `stitchfx emit` can print.
package enum CompilerStage: String, CaseIterable {
    case ir, c, glsl, es
}

extension ShaderFile {
    /// The C is for the chosen instruction set. A large kernel is two files, which follow each other.
    package func text(of effect: BoundEffect, at stage: CompilerStage, arithmetic: Arithmetic) throws -> String {
        let shader = try shader(of: effect, arithmetic: arithmetic)
        return switch stage {
        case .ir: shader.text
        case .c:
            try SIMDKernel.sources(of: shader, for: .chosen(), symbol: SelfDescription.drawSymbol).joined(
                separator: "\n// The second file.\n")
        case .glsl: try GPUKernel.of(shader).source
        case .es:
            switch try WebProgram.of(shader) {
            case .source(let text, _): text
            case .inexpressible(let reason): throw Diagnostic("'\(effect.description.name)' \(reason)")
            }
        }
    }
}
