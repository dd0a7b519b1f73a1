import EffectCatalog
import SIMDCodeGen
import ShaderIR
import ShaderToolchain
import StitchFXHost
import Support

/// An effect in a file, which has yet to be bound or compiled.
enum FoundEffect {
    case source(EffectDeclaration, in: ShaderFile)
    case library(Effect, path: String)

    var name: String {
        switch self {
        case .source(let declaration, _): declaration.name
        case .library(let effect, _): effect.description.name
        }
    }

    var place: SourcePlace {
        switch self {
        case .source(let declaration, _): declaration.place
        case .library(_, let path): SourcePlace(file: path)
        }
    }

    func load(for instructionSet: InstructionSet, arithmetic: Arithmetic) throws -> Effect {
        switch self {
        case .source(let declaration, let file):
            let library = try file.library(
                of: file.bindAndWarn(declaration), kernels: .only(instructionSet), arithmetic: arithmetic)
            return try Plugin(path: library).effects[0]
        case .library(let effect, let path):
            if arithmetic != Arithmetic() {
                Console.warn("'\(path)' is compiled already; give --exact-half and --portable to 'stitchfx build'")
            }
            return effect
        }
    }
}

extension ShaderFile {
    func bindAndWarn(_ declaration: EffectDeclaration) throws -> BoundEffect {
        let effect = try bind(declaration)
        effect.omissions.forEach(Console.report)
        return effect
    }
}
