import CodeGen
import CompilerDriver
import EffectModel
import EffectProject
import ShaderIR
import StitchFXHost
import Support

/// Takes Metal to a loaded effect in one call. All tests share one cache, so the headers are precompiled once.
package enum TestToolchain {
    package static let cacheFolder: String = Checkout[".build/test-cache"]

    /// The three lines with which a SwiftUI shader starts.
    package static let metalHead =
        "#include <metal_stdlib>\n#include <SwiftUI/SwiftUI_Metal.h>\nusing namespace metal;\n"

    private static let shared = Result {
        try Toolchain(environment: ProcessInfo.processInfo.environment.merging(["STITCHFX_CACHE": cacheFolder]) { $1 })
    }

    package static func toolchain() throws -> Toolchain { try shared.get() }

    /// The effect called `name` in the file, or else its first.
    package static func effect(
        inFile path: String, named name: String? = nil, settings: CompilerSettings = CompilerSettings(),
        arithmetic: Arithmetic = Arithmetic(), withGPUCode: Bool = false
    ) throws -> Effect {
        let file = try toolchain().open(FilePath(path), settings: settings)
        guard let declaration = file.effects.first(where: { name == nil || $0.name == name }) else {
            throw file.declarations.unstitchable.first { name == nil || $0.name == name }?.reason
                ?? Diagnostic("no such effect", at: SourcePlace(file: FilePath(path)))
        }
        let options = try BuildOptions(
            withGPUCode ? .bytecode(.chosen()) : .kernel(.chosen()), arithmetic: arithmetic, withGPUCode: withGPUCode)
        let library = try file.library(of: file.bind(declaration), options)
        return try Plugin(library: library).effects[0]
    }

    /// Compiles a plugin that is written against the ABI, and returns `output`.
    @discardableResult
    package static func library(ofC source: String, flags: [String] = [], at output: String) throws -> String {
        let headers = Checkout["Sources/C/StitchFXABI/include"]
        try runProgram(toolchain().clangPath.string, ["-shared", "-fPIC", "-o", output, "-I", headers, source] + flags)
        return output
    }

    /// Writes a clang that runs the shell code `hitch` before each call whose arguments match `pattern`.
    package static func clang(in folder: ScratchFolder, on pattern: String, running hitch: String) throws -> String {
        let clang = try toolchain().clangPath
        return try folder.writeProgram(
            ".clang", "#!/bin/sh\ncase \"$*\" in \(pattern)) \(hitch) ;; esac\nexec '\(clang)' \"$@\"\n")
    }
}

extension ShaderFile {
    package var effects: [EffectDeclaration] { declarations.effects }

    /// Joins one of `effects` with its entry in the catalogs that apply to this file.
    package func bind(_ declaration: EffectDeclaration) throws -> BoundEffect {
        try CatalogSet().bind(declaration, in: path)
    }
}
