import SIMDCodeGen
import ShaderIR
import Support

/// Turns IR and a self-description into the bytes of a shared library. The same input gives the same bytes.
struct LibraryBuilder {
    private typealias Source = (name: String, text: String, target: InstructionSet)

    let clang: Clang
    let cache: Cache

    func library(of shader: ValidShader, description: String, kernels: Kernels, gpuCode: GPUCode?) throws -> [UInt8] {
        try cache.withWorkFolder { work in
            let description = try (gpuCode?.source(for: shader, cache: cache, work: work) ?? "") + description
            let isPortable = shader.arithmetic.isPortable
            guard case .quick(let target) = kernels else {
                let sources = try Self.sources(of: shader, description: description, for: kernels.instructionSets)
                return try link(sources, isPortable: isPortable, in: work)
            }
            let kernel = try SIMDKernel.quickSources(of: shader, for: target, symbol: SelfDescription.drawSymbol)
            let table = NumberTable(
                numbers: kernel.numbers, mark: Digest(["quick", target.rawValue, description] + kernel.texts))
            let blank = try cache.library(madeFor: table.mark) {
                let sources = Self.sources(
                    kernel.texts, named: "plugin", for: target, appending: table.definition + description)
                return try link(sources, isPortable: isPortable, in: work)
            }
            return try table.filling(readFile(at: blank))
        }
    }

    private func link(_ sources: [Source], isPortable: Bool, in work: Cache) throws -> [UInt8] {
        let shared = try InstructionSet.allCases.filter(sources.map(\.target).contains).map {
            try sharedObject(for: $0, isPortable: isPortable, in: work)
        }
        let own = try sources.concurrentMap { try compile($0.text, named: $0.name, for: $0.target, in: work) }
        try clang.link(own + shared, to: work.folder + "/plugin.so")
        return try readFile(at: work.folder + "/plugin.so")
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

    private static func sources(of shader: ValidShader, description: String, for targets: [InstructionSet]) throws
        -> [Source]
    {
        let symbol = SelfDescription.drawSymbol
        // The entry runs before any choice is made, so it is compiled for the plainest of them.
        let plainest = targets[targets.count - 1]
        guard targets.count > 1 else {
            let texts = try SIMDKernel.sources(of: shader, for: plainest, symbol: symbol)
            return sources(texts, named: "plugin", for: plainest, appending: description)
        }
        return try targets.flatMap {
            sources(try SIMDKernel.sources(of: shader, for: $0, symbol: "\(symbol)_\($0)"), named: $0.rawValue, for: $0)
        } + [("plugin", "#include \"dispatch.h\"\n" + description, plainest)]
    }

    private static func sources(
        _ texts: [String], named name: String, for target: InstructionSet, appending more: String = ""
    ) -> [Source] {
        texts.enumerated().map { $0 == 0 ? (name, $1 + more, target) : ("\(name)\($0)", $1, target) }
    }
}
