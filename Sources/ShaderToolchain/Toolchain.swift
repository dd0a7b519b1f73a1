import MetalFrontEnd
import MetalHeaders
import Support

/// Turns Metal files into plugin libraries, through clang and a cache. Any number of threads and processes may share
/// one cache.
package struct Toolchain: Sendable {
    let clang: Clang
    /// Particular to this clang and this build of StitchFX, so that no key has to mention them.
    let cache: Cache
    /// Where to look for swiftc and glslc, as `PATH` has it.
    let searchPath: String

    package var clangPath: String { clang.path }
    package var canBuildGPUCode: Bool { (try? GPUCode(searchPath: searchPath)) != nil }

    /// Reads `STITCHFX_CLANG`, `STITCHFX_CACHE` and the usual variables behind them.
    package init(environment: [String: String] = ProcessInfo.processInfo.environment) throws {
        searchPath = environment["PATH"] ?? "/usr/bin"
        let root = Cache.root(environment: environment)
        let own = try Cache(
            folder: "\(root)/\(Digest(FileStamp.identity(ofProgram: "/proc/self/exe"), "\(geteuid())"))")
        clang = try Clang.find(environment: environment, cache: own)
        cache = try Cache(folder: "\(own.folder)/\(Digest(FileStamp.identity(ofProgram: clang.path)))")
    }

    /// Throws `Diagnostics` if the file does not compile.
    package func open(_ path: String) throws -> ShaderFile { try ShaderFile(path: path, toolchain: self) }

    /// Puts effects that travel inside the binary where they can be compiled like any others, and returns that folder.
    package func unpack(bundled files: [EmbeddedFile]) throws -> String { try cache.unpack(files, into: "Effects") }

    /// Clears up after a process that was ended in the middle of a build.
    package func removeWork(ofProcess process: pid_t) throws {
        let work = cache.folder + "/work/"
        for name in try FileManager.default.contentsOfDirectory(atPath: work) where name.hasPrefix("\(process)-") {
            try FileManager.default.removeItem(atPath: work + name)
        }
    }

    /// Copies a plugin to a path in the cache at which no other code will ever be. It needs no clang.
    package static func privateCopy(ofLibrary path: String) throws -> String {
        let root = Cache.root(environment: ProcessInfo.processInfo.environment)
        return try Cache(folder: "\(root)/plugins-\(geteuid())").addLibrary(readFile(at: path)).path
    }

    /// Where a GPU's driver may keep the pipelines that it has compiled. It needs no clang.
    package static func pipelineCacheFolder() throws -> String {
        try Cache(folder: "\(Cache.root(environment: ProcessInfo.processInfo.environment))/pipelines-\(geteuid())")
            .folder
    }

    var builder: LibraryBuilder { LibraryBuilder(clang: clang, cache: cache) }
    var reader: MetalReader {
        MetalReader(clang: clang.path, headers: MetalHeaders.files, workFolder: cache.folder + "/metal")
    }
}
