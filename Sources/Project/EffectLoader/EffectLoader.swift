import CodeGen
import CompilerDriver
import EffectModel
import EffectProject
import ShaderIR
import StitchFXHost
import Support

/// Reads, compiles and loads a project's effects in this process. It looks for clang only when a source turns up, so a
/// built library runs without one.
package final class EffectLoader: DeclarationReader {
    /// A Metal file's effects, if a package has installed their libraries, which have the default `Arithmetic`.
    package typealias Prebuilt =
        @Sendable (FilePath, CompilerSettings) -> [(declaration: EffectDeclaration, library: FilePath)]?

    package let warn: DiagnosticHandler
    private let prebuilt: Prebuilt
    private let isMetalOnly: Bool
    private let foundToolchain: Locked<Result<Toolchain, any Error>?>
    /// An effect is compiled from the syntax tree that gave its declaration, unless many files have come between.
    private let shaderFiles = Locked(LRUCache<FilePath, CompilerSettings, ShaderFile>(capacity: 64))
    private let plugins = Locked<[FilePath: Plugin]>([:])

    /// With `isMetalOnly`, it refuses a plugin before loading it.
    package init(
        toolchain: Toolchain? = nil, isMetalOnly: Bool = false, prebuilt: @escaping Prebuilt = { _, _ in nil },
        warn: @escaping DiagnosticHandler
    ) {
        foundToolchain = Locked(toolchain.map(Result.success))
        self.isMetalOnly = isMetalOnly
        self.prebuilt = prebuilt
        self.warn = warn
    }

    package func toolchain() throws -> Toolchain { try foundToolchain.once { try Toolchain() } }

    // MARK: Reading

    package func prepare(toRead files: [FilePath], settings: CompilerSettings) throws {
        if files.contains(where: { $0.kind != .library && prebuilt($0, settings) == nil }) { _ = try toolchain() }
    }

    package func declarations(in file: FilePath, settings: CompilerSettings) throws -> Declarations {
        try file.requireReadable()
        if isMetalOnly { try Self.requireMetal(file) }
        guard file.kind == .metal else {
            return Declarations(exported: try plugin(at: file).effects.map(\.description), by: file)
        }
        if let effects = prebuilt(file, settings) { return Declarations(effects: effects.map(\.declaration)) }
        let opened = try toolchain().open(file, settings: settings)
        shaderFiles.withLock { $0.insert(opened, for: file, version: settings) }
        return opened.declarations
    }

    package func strings(inPlugin file: FilePath) throws -> [String] {
        let sections = ELFFile(try readFile(at: library(ofPlugin: file))).dataSections
        return sections.flatMap { $0.split(separator: 0) }.map { String(decoding: $0, as: UTF8.self) }
    }

    // MARK: Compiling

    /// Joins the effect with its catalog entry, and warns of params that the entry leaves out.
    package func bind(_ effect: ProjectEffect) throws -> BoundEffect {
        let bound = try effect.bound()
        bound.mismatches.forEach(warn)
        return bound
    }

    /// The effect's Metal file. Throws if the effect is a plugin's.
    package func source(of effect: ProjectEffect) throws -> ShaderFile {
        try source(at: effect.file, settings: effect.settings)
    }

    /// As it was when this loader last read it.
    package func source(at file: FilePath, settings: CompilerSettings) throws -> ShaderFile {
        try Self.requireMetal(file)
        return try shaderFiles.withLock {
            try $0.value(for: file, version: settings) { try toolchain().open(file, settings: settings) }
        }
    }

    /// Fills the cache on every core, for a caller that will then take the effects in order. A fault is left for it to meet.
    package func precompile(_ effects: [ProjectEffect], _ options: BuildOptions) {
        let compiled = effects.filter { $0.file.kind == .metal && prebuilt($0.file, $0.settings) == nil }
        // The files that were read last are still parsed.
        _ = Array(compiled.reversed()).concurrentResults { try source(of: $0).library(of: $0.bound(), options) }
    }

    /// `options` apply to Metal alone.
    package func load(_ effect: ProjectEffect, _ options: BuildOptions) throws -> Effect {
        if effect.file.kind == .library && options.arithmetic != Arithmetic() {
            let message = "'\(effect.file)' is compiled already; give --exact-half and --portable to 'stitchfx build'"
            warn(Diagnostic(message, severity: .warning))
        }
        guard effect.file.kind == .metal else {
            return try plugin(at: effect.file).effect(named: effect.name).described(as: bind(effect).description)
        }
        let installed = options.arithmetic == Arithmetic() ? prebuilt(effect.file, effect.settings) : nil
        let library =
            try installed?.first { $0.declaration.name == effect.name }?.library ?? library(of: effect, options)
        return try Plugin(library: library).effects[0]
    }

    /// A library in the cache that holds one effect of a source, and says of it what its catalog does.
    package func library(of effect: ProjectEffect, _ options: BuildOptions) throws -> FilePath {
        guard effect.file.isPlugin else { return try source(of: effect).library(of: bind(effect), options) }
        let position = try plugin(at: effect.file).effects.firstIndex { $0.description.name == effect.name }!
        let label = Relabelling(effectAt: position, as: try bind(effect).description)
        return try toolchain().library(native: effect.file, relabelling: label)
    }

    /// Each file is loaded once.
    package func plugin(at file: FilePath) throws -> Plugin {
        if let known = plugins.withLock({ $0[file] }) { return known }
        let plugin = try Plugin(library: library(ofPlugin: file), builtFrom: file)
        plugins.withLock { $0[file] = plugin }
        return plugin
    }

    private func library(ofPlugin file: FilePath) throws -> FilePath {
        file.kind == .library ? file : try toolchain().library(native: file)
    }

    private static func requireMetal(_ file: FilePath) throws {
        if file.kind == .library { throw UsageError("'\(file)' is compiled already; give its Metal source instead") }
        if file.kind != .metal { throw UsageError("'\(file)' is not Metal, and this needs a Metal source") }
    }
}
