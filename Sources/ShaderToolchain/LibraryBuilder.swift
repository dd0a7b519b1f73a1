import SIMDCodeGen
import ShaderIR
import Support

/// Turns IR and a self-description into the bytes of a shared library. The same input gives the same bytes.
struct LibraryBuilder {
    let clang: Clang
    let cache: Cache

    func library(of shader: ValidShader, description: String, kernels: Kernels, gpuCode: GPUCode?) throws -> [UInt8] {
        try cache.withWorkFolder { work in
            let description = try (gpuCode?.source(for: shader, cache: cache, work: work) ?? "") + description
            let shared = try kernels.instructionSets.map {
                try sharedObject(for: $0, isPortable: shader.arithmetic.isPortable, in: work)
            }
            let own = try Self.sources(of: shader, description: description, kernels: kernels).map {
                try compile($0.text, named: $0.name, for: $0.target, in: work)
            }
            try clang.link(own + shared, to: work.folder + "/plugin.so")
            return try readFile(at: work.folder + "/plugin.so")
        }
    }

    /// A library whose functions do one lane's worth of the runtime's work, for an interpreter to call.
    func singleLaneRuntime(for target: InstructionSet, isPortable: Bool) throws -> String {
        try cache.library(madeFor: Digest("single lane", target.rawValue, "\(isPortable)")) {
            try cache.withWorkFolder { work in
                let text = SIMDKernel.opening(of: "single_lane.h", isPortable: isPortable)
                let objects = try [
                    compile(text, named: "single", for: target, in: work),
                    sharedObject(for: target, isPortable: isPortable, in: work),
                ]
                try clang.link(objects, to: work.folder + "/single.so")
                return try readFile(at: work.folder + "/single.so")
            }
        }
    }

    private func sharedObject(for target: InstructionSet, isPortable: Bool, in work: Cache) throws -> String {
        try cache.library(madeFor: Digest("shared", target.rawValue, "\(isPortable)")) {
            let text = SIMDKernel.sharedSource(isPortable: isPortable)
            return try readFile(at: compile(text, named: "shared", for: target, in: work))
        }
    }

    private func compile(_ text: String, named name: String, for target: InstructionSet, in work: Cache) throws
        -> String
    {
        let headers = try cache.unpack(SIMDKernel.runtimeFiles + embeddedFiles, into: "include")
        let (source, object) = (try work.write(Array(text.utf8), to: name + ".c"), "\(work.folder)/\(name).o")
        try clang.compile(
            source, to: object, flags: target.clangFlags + ["-I", headers + "/Runtime", "-I", headers + "/Glue"])
        return object
    }

    private static func sources(of shader: ValidShader, description: String, kernels: Kernels) throws -> [(
        name: String, text: String, target: InstructionSet
    )] {
        let (targets, symbol) = (kernels.instructionSets, SelfDescription.drawSymbol)
        // The entry runs before any choice is made, so it is compiled for the plainest of them.
        let plainest = targets[targets.count - 1]
        guard targets.count > 1 else {
            return try [
                (
                    "plugin",
                    SIMDKernel.source(of: shader, for: plainest, effort: kernels.effort, symbol: symbol) + description,
                    plainest
                )
            ]
        }
        return try targets.map {
            ($0.rawValue, try SIMDKernel.source(of: shader, for: $0, effort: .tuned, symbol: "\(symbol)_\($0)"), $0)
        }
            + [("plugin", "#include \"dispatch.h\"\n" + description, plainest)]
    }
}
