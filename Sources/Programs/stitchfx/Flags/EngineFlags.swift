import CodeGen
import CompilerDriver
import EffectModel
import Rendering
import ShaderIR
import StitchFXHost
import Support

extension Flag {
    static let exactHalf = Flag(name: "--exact-half", summary: "Round every half operation to 16 bits")
    static let portable = Flag(name: "--portable", summary: "Give the same bytes on every processor")
    static let threads = Flag(name: "--threads", value: "N", summary: "Threads to draw with (default: every core)")
    fileprivate static let backend = Flag(
        name: "--backend", value: "cpu|gpu", choices: ["cpu", "gpu"], summary: "What draws (default: cpu)")
    fileprivate static let device = Flag(
        name: "--device", value: "INDEX|NAME", summary: "One of 'stitchfx devices' (default: a real GPU, if any)")
    fileprivate static let include = Flag(
        name: "--include", shortName: "-I", value: "DIR", summary: "A folder to look in for Metal headers; repeatable")
    fileprivate static let define = Flag(
        name: "--define", shortName: "-D", value: "NAME[=VALUE]", summary: "A macro for Metal files; repeatable")

    fileprivate static let metalVersion = Flag(
        name: "--metal-version", value: "VERSION", choices: MetalVersion.allCases.map(\.rawValue),
        summary:
            "The Metal language, from 2.4 to 4.1 (default: the deployment target's, or \(MetalVersion.usual.rawValue))")

    static let arithmetic = [exactHalf, portable]
    static let backends = [backend, device]
    static let compiler = [include, define, metalVersion]
}

extension CompilerSettings {
    /// Reads `Flag.compiler`.
    init(_ call: Invocation) throws {
        self.init(includeFolders: call.paths(.include), macros: call.all(.define))
        chosenVersion = call[.metalVersion].flatMap(MetalVersion.init)
        if let folder = includeFolders.first(where: { !$0.isFolder }) {
            throw UsageError("-I takes a folder, and '\(folder)' is not one")
        }
        if let macro = macros.first(where: { !Self.isMacro($0) }) {
            throw UsageError("-D takes NAME or NAME=VALUE on one line, not '\(macro)'")
        }
    }
}

extension EngineOptions {
    /// Reads all the flags of this file. It also refuses a wrong `STITCHFX_ISA`, before any work is done.
    init(_ call: Invocation) throws {
        self.init()
        compiler = try CompilerSettings(call)
        usesGPU = call[.backend] == "gpu"
        device = call[.device]
        if device != nil && !usesGPU { throw UsageError("--device needs --backend gpu") }
        if usesGPU && call.has(.threads) {
            throw UsageError("--threads is for the CPU; leave it out with --backend gpu")
        }
        threadCount = try call.integer(.threads, in: 1...Renderer.maximumThreadCount)
        arithmetic = Arithmetic(
            halfRounding: call.has(.exactHalf) ? .everyOperation : .conversions,
            isPortable: call.has(.portable) || call.has(.shard))
        _ = try InstructionSet.chosen()
    }
}
