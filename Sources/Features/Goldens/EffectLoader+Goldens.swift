import CompilerDriver
import EffectLoader
import EffectProject
import ShaderIR
import StitchFXHost

extension EffectLoader {
    package func loadForGoldens(_ chain: FoundChain<ProjectEffect>) throws -> GoldenSubject {
        try GoldenSubject(chain.bound { try $0.bound() }, effects: chain.steps.map(loadForGoldens))
    }

    /// Loads an effect so that it draws the same bytes on every processor. A library's arithmetic was fixed when it was built.
    package func loadForGoldens(_ effect: ProjectEffect) throws -> Effect {
        try load(effect, Self.options(isPortable: effect.file.kind != .library))
    }

    package func precompileForGoldens(_ effects: [ProjectEffect]) {
        if let options = try? Self.options(isPortable: true) { precompile(effects, options) }
    }

    private static func options(isPortable: Bool) throws -> BuildOptions {
        try BuildOptions(.kernel(.chosen()), arithmetic: Arithmetic(isPortable: isPortable))
    }
}
