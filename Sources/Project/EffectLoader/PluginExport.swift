import CompilerDriver
import EffectModel
import EffectProject
import ShaderIR
import Support

extension EffectLoader {
    /// Writes `NAME.so` into `folder` for each effect of the sources at `root`, and tells `didWrite` of it. A fault goes
    /// to `warn` and stops no other effect. Returns whether there was none.
    package func exportPlugins(
        at root: FilePath, to folder: FilePath, settings: CompilerSettings, arithmetic: Arithmetic,
        didWrite: (FilePath) throws -> Void
    ) throws -> Bool {
        if root.kind == .library { throw UsageError("'\(root)' is compiled already; give its source") }
        let project = try Project(at: root, settings: settings)
        let index = try ProjectIndex(
            of: project, reader: self, asOneLibrary: true, where: { file, _ in file.kind != .library })
        let sources = InputFiles(project.files(of: [.metal, .cEffect, .swiftEffect]))
        func output(for name: String) -> FilePath { folder.appending("\(name).so") }
        func refusal(of duplicate: EffectNames.Duplicate) -> Diagnostic {
            duplicate.error("a second '\(duplicate.name)' would replace \(output(for: duplicate.name)); rename it")
        }

        let lacksGPUCode = try index.effects.contains { $0.file.kind == .metal } && !toolchain().canBuildGPUCode
        let options = BuildOptions(.everyInstructionSet, arithmetic: arithmetic, withGPUCode: !lacksGPUCode)
        precompile(index.effects, options)
        let isClean = index.forEachEffect(report: warn, wordingDuplicates: refusal) { effect in
            guard !effect.name.contains("/") else {
                throw Diagnostic("no file can be named after '\(effect.name)'; rename it", at: effect.place)
            }
            let path = output(for: effect.name)
            try sources.checkOutput(path, kind: .plugin)
            let bytes = try readFile(at: library(of: effect, options))
            try makeFolder(folder)
            try AtomicFile.write(bytes, to: path)
            try didWrite(path)
        }
        if lacksGPUCode {
            let message =
                "these libraries are for the CPU only; for GPU code too, install Debian's glslc and build again"
            warn(Diagnostic(message, severity: .warning))
        }
        if isClean && index.effects.isEmpty { throw Diagnostic("'\(root)' has no [[stitchable]] function") }
        return isClean
    }
}

extension OutputKind {
    fileprivate static let plugin = OutputKind(
        "a StitchFX plugin",
        matches: { try readFile(at: $0, upTo: 4) == ELFFile.magic && $0.mentions("stitchfx_entry") })
}
