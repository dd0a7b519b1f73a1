import EffectModel
import MetalFrontEnd
import Support

/// Turns Metal files into plugin libraries, through clang and a cache. Any number of threads and processes may share
/// one cache.
package struct Toolchain: Sendable {
    /// Our Metal library. The front end cannot embed it, since the build plugin's tool imports the front end, and
    /// SwiftPM builds such tools without running any plugin.
    package static var metalHeaders: [EmbeddedFile] { embeddedFiles.below("MetalHeaders") }

    let clang: Clang
    /// Particular to this clang, this linker and the sources of this compiler, so that no key has to mention them.
    let cache: Cache
    /// Where to look for swiftc and glslc, as `PATH` has it.
    let searchPath: String

    package var clangPath: FilePath { clang.path }
    /// The one beside clang, or else any.
    package var clangd: FilePath? {
        ([clang.path.sibling(clang.path.name.replacing("clang", with: "clangd")).string].filter {
            $0 != clang.path.string
        } + Clang.versionedNames(of: "clangd"))
        .lazy.compactMap { locateProgram($0, in: searchPath) }.first
    }
    package var canBuildGPUCode: Bool { (try? SPIRVCompiler(searchPath: searchPath)) != nil }

    /// Reads `STITCHFX_CLANG`, `STITCHFX_CACHE`, `STITCHFX_CACHE_SIZE` and the usual variables behind them.
    package init(environment: [String: String] = ProcessInfo.processInfo.environment) throws {
        searchPath = environment["PATH"] ?? "/usr/bin"

        let home = try CacheHome(environment: environment)
        clang = try Clang.find(environment: environment, cache: home.cache(named: "\(Digest(sourceDigest))"))
        cache = try home.cache(named: "\(Digest([sourceDigest] + clang.identity))")
    }

    /// Throws `Diagnostics` if the file does not compile. `recorder` is told what that depends on, and then what each
    /// library does, whether or not the cache has it.
    package func open(_ path: FilePath, settings: CompilerSettings = .init(), recorder: DependencyRecorder = .init())
        throws -> ShaderFile
    {
        let file = ShaderFile(path: path, settings: settings, toolchain: self, recorder: recorder)
        if !file.recallDeclarations() { try file.readDeclarations() }
        return file
    }

    /// As `open`, but nil where that would run clang.
    package func openFromCache(_ path: FilePath, settings: CompilerSettings) -> ShaderFile? {
        let file = ShaderFile(path: path, settings: settings, toolchain: self, recorder: DependencyRecorder())
        return file.recallDeclarations() ? file : nil
    }

    /// Puts effects that travel inside the binary where they can be compiled like any others, and returns that folder.
    package func unpack(bundled files: [EmbeddedFile]) throws -> FilePath {
        // Two programs may have one compiler and different effects.
        let digest = Digest(files.flatMap { [$0.path, Digest(of: $0.contents).description] })
        return try cache.unpack(files, into: "\(digest)/Effects")
    }

    /// Clears up after processes that were ended in the middle of a build.
    package func removeAbandonedWork() { cache.home.removeAbandonedWork() }

    /// Copies a plugin to a path in the cache at which no other code will ever be. It needs no clang.
    package static func privateCopy(ofLibrary path: FilePath) throws -> FilePath {
        try sharedCache(named: "plugins").addLibrary(readFile(at: path)).path
    }

    /// Where a GPU's driver may keep the pipelines that it has compiled. It needs no clang.
    package static func pipelineCacheFolder() throws -> FilePath { try sharedCache(named: "pipelines").folder }

    /// What `make` gave for the same `inputs` before, or else gives now. It needs no clang.
    package static func remembered<Value: Codable>(
        for inputs: [[UInt8]], make: () throws -> Value, keeps: (Value) -> Bool = { _ in true }
    ) throws -> Value {
        let cache = try sharedCache(named: "\(Digest(sourceDigest))")
        let key = Digest(inputs.map { Digest(of: $0).description })
        if let known: Value = cache.record(key) { return known }
        let value = try make()
        if keeps(value) { try cache.setRecord(key, to: value) }
        return value
    }

    /// Of this program's bytes, so that a copy of it on another machine has the same.
    package static let programDigest = (try? mapFile(at: CurrentProcess.program)).map { Digest(of: $0).description }

    /// One that all builds of StitchFX use.
    private static func sharedCache(named name: String) throws -> Cache {
        try CacheHome(environment: ProcessInfo.processInfo.environment).cache(named: name)
    }

    /// Clang does not notice all damage to a precompiled header, so that is kept and checked as a library is.
    private func precompiledHeaders(by make: (_ output: FilePath) throws -> Void) throws -> FilePath {
        try cache.library(madeFor: Digest("precompiled headers", cache.folder.string)) {
            try cache.withWorkFolder { work in
                try make(work.folder.appending("prelude.pch"))
                return try readFile(at: work.folder.appending("prelude.pch"))
            }
        }
    }

    var builder: LibraryBuilder { LibraryBuilder(clang: clang, cache: cache) }
    package var reader: MetalReader {
        MetalReader(
            clang: clang.path, headers: Self.metalHeaders, workFolder: cache.folder.appending("metal"),
            store: precompiledHeaders)
    }
}
