import SIMDCodeGen
import ShaderIR
import Support
import TestSupport

/// A shader's tuned NEON kernel, cross-compiled as the toolchain would compile it, and linked with the driver.
struct NEONProgram {
    private static let runtimeFolder = TestToolchain.cacheFolder + "/neon"

    private static let driver = Result {
        for file in SIMDKernel.runtimeFiles { try write(Array(file.contents), to: file.path) }
        return try object(of: Fixture("Emulator/driver.c").path, named: "driver")
    }
    private static let shared = Result { try sharedObject(isPortable: false) }
    private static let portableShared = Result { try sharedObject(isPortable: true) }

    private let folder: ScratchFolder

    var path: String { folder["program"] }

    init(_ shader: ValidShader) throws {
        folder = try ScratchFolder()
        let kernel = try SIMDKernel.sources(of: shader, for: .neon, symbol: "emulated_draw")
        let objects = try [Self.driver.get(), (shader.arithmetic.isPortable ? Self.portableShared : Self.shared).get()]
        try Self.clang(
            kernel.enumerated().map { [folder] in try folder.write("kernel\($0).c", $1) } + [
                "-nostdlib", "-static", "-fuse-ld=lld", "-o", path,
            ] + objects)
    }

    private static func sharedObject(isPortable: Bool) throws -> String {
        let name = isPortable ? "portable" : "shared"
        let source = try write(Array(SIMDKernel.sharedSource(isPortable: isPortable).utf8), to: name + ".c")
        return try object(of: source, named: name)
    }

    private static func object(of source: String, named name: String) throws -> String {
        let path = "\(runtimeFolder)/\(name).o"
        try clang(["-c", source, "-o", path])
        return path
    }

    @discardableResult
    private static func write(_ contents: [UInt8], to name: String) throws -> String {
        let path = "\(runtimeFolder)/\(name)"
        try FileManager.default.createDirectory(
            atPath: folderPrefix(of: path), withIntermediateDirectories: true)
        try AtomicFile.write(contents, to: path)
        return path
    }

    private static func clang(_ arguments: [String]) throws {
        let flags = InstructionSet.neon.clangFlags + ["-I", runtimeFolder + "/Runtime"]
        try runProgram(TestToolchain.toolchain().clangPath, flags + arguments)
    }
}
