import SIMDCodeGen
import ShaderIR
import ShaderToolchain
import StitchFXHost
import Support

/// Takes Metal to a loaded effect in one call. All tests share one cache, so the headers are precompiled once.
package enum TestToolchain {
    package static let cacheFolder = URL(filePath: "../../.build/test-cache", relativeTo: URL(filePath: #filePath))
        .standardizedFileURL.path

    private static let shared = Result {
        try Toolchain(environment: ProcessInfo.processInfo.environment.merging(["STITCHFX_CACHE": cacheFolder]) { $1 })
    }

    package static func toolchain() throws -> Toolchain { try shared.get() }

    /// The effect called `name` in the file, or else its first. `InstructionSet.runnable` lists the choices here.
    package static func effect(
        inFile path: String, named name: String? = nil, instructionSet: InstructionSet? = nil,
        arithmetic: Arithmetic = Arithmetic(), withGPUCode: Bool = false
    ) throws -> Effect {
        let file = try toolchain().open(path)
        guard let declaration = file.effects.first(where: { name == nil || $0.name == name }) else {
            throw file.unstitchable.first { name == nil || $0.name == name }?.reason
                ?? Diagnostic("no such effect", at: SourcePlace(file: path))
        }
        let kernels = try withGPUCode ? Kernels.quick(instructionSet ?? .chosen()) : .only(instructionSet ?? .chosen())
        let library = try file.library(
            of: file.bind(declaration), kernels: kernels, arithmetic: arithmetic, withGPUCode: withGPUCode)
        return try Plugin(path: library).effects[0]
    }

    /// As `effect(inFile:)`, for the whole text of a file, `#include`s and all. It is called `Shader.metal`.
    package static func effect(
        _ metal: String, named name: String? = nil, instructionSet: InstructionSet? = nil,
        arithmetic: Arithmetic = Arithmetic(), withGPUCode: Bool = false
    ) throws -> Effect {
        let folder = try ScratchFolder()
        defer { withExtendedLifetime(folder) {} }
        let path = try folder.write("Shader.metal", metal)
        return try effect(
            inFile: path, named: name, instructionSet: instructionSet, arithmetic: arithmetic, withGPUCode: withGPUCode)
    }

    /// Compiles a plugin that is written against the ABI. `source` is relative to the caller's file.
    package static func library(
        ofC source: String, flags: [String], in folder: ScratchFolder, caller: String = #filePath
    ) throws -> String {
        let headers = AtomicFile.folderPrefix(of: #filePath) + "../../Sources/StitchFXABI/include"
        let (input, output) = (AtomicFile.folderPrefix(of: caller) + source, folder["effects.so"])
        try runProgram("clang", ["-shared", "-fPIC", "-o", output, "-I", headers, input] + flags)
        return output
    }
}
