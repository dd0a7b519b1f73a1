import CodeGen
import CompilerDriver
import EffectProject
import ShaderIR
import StitchFXHost
import Testing

/// One effect of a file, to be compiled for any engine. However many there are, the file is parsed once.
struct Subject {
    private let file: ShaderFile
    private let bound: BoundEffect
    private let arithmetic: Arithmetic

    init(_ name: String, in file: ShaderFile, arithmetic: Arithmetic = Arithmetic()) throws {
        if let refused = file.declarations.unstitchable.first(where: { $0.name == name }) { throw refused.reason }
        self.file = file
        self.arithmetic = arithmetic
        bound = try file.bind(#require(file.effects.first { $0.name == name }))
    }

    /// The path of a plugin. That of the best instruction set also holds the GPU's code and describes the emulator's,
    /// so no kernel is compiled that will not run.
    func library(for engine: Engine) throws -> String {
        if case .interpreter(let set) = engine {
            // Described otherwise, or the cache would answer with the tuned library.
            var unlike = bound
            unlike.description.summary = "interpreted"
            return try file.library(of: unlike, BuildOptions(.bytecode(set), arithmetic: arithmetic)).string
        }
        let best = InstructionSet.runnable[0]
        let set = if case .processor(let own) = engine { own } else { best }
        return try file.library(of: bound, BuildOptions(.kernel(set), arithmetic: arithmetic, withGPUCode: set == best))
            .string
    }

    func webProgram() throws -> WebProgram { try file.webProgram(of: bound, arithmetic: arithmetic) }

    func effect(for engine: Engine) throws -> Effect { try Plugin(path: library(for: engine)).effects[0] }

    func emulator(isInterpreted: Bool = false) throws -> Emulator {
        let program = try NEONProgram(file.shader(of: bound, arithmetic: arithmetic), isInterpreted: isInterpreted)
        return try Emulator(program, describedBy: effect(for: .emulatedNEON))
    }
}
