import SIMDCodeGen
import ShaderIR
import Support

/// Which kernels a library holds.
package enum Kernels: Hashable, Sendable {
    case only(InstructionSet)
    /// One for each instruction set of this architecture. The library picks one when it is loaded.
    case all

    var instructionSets: [InstructionSet] {
        if case .only(let one) = self { [one] } else { InstructionSet.native }
    }
}

/// Turns IR and a self-description into the bytes of a shared library. The same input gives the same bytes.
struct LibraryBuilder {
    let clang: Clang
    let cache: Cache

    func library(of shader: ValidShader, description: String, kernels: Kernels) throws -> [UInt8] {
        let headers = try cache.unpack(SIMDKernel.runtimeFiles + embeddedFiles, into: "include")
        let includes = ["-I", headers + "/Runtime", "-I", headers + "/Glue"]
        let targets = kernels.instructionSets
        return try cache.withWorkFolder { work in
            func compile(_ source: String, for target: InstructionSet, to name: String, _ rest: [String]) throws
                -> String
            {
                let file = try work.write(Array(source.utf8), to: name + ".c")
                try clang.run(target.clangFlags + includes + [file, "-o", "\(work.folder)/\(name)"] + rest)
                return "\(work.folder)/\(name)"
            }

            var source = "#include \"dispatch.h\"\n"
            var objects: [String] = []
            if targets.count == 1 {
                source = SIMDKernel.source(of: shader, for: targets[0], symbol: SelfDescription.drawSymbol)
            } else {
                objects = try targets.map { target in
                    let kernel = SIMDKernel.source(
                        of: shader, for: target, symbol: "\(SelfDescription.drawSymbol)_\(target)")
                    return try compile(kernel, for: target, to: "\(target).o", ["-c"])
                }
            }
            // The entry runs before any choice is made, so it is compiled for the plainest of them.
            let plainest = targets[targets.count - 1]
            return try readFile(
                at: compile(source + description, for: plainest, to: "plugin", objects + clang.linkFlags))
        }
    }
}
