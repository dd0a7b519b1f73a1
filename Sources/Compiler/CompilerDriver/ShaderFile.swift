import CodeGen
import EffectModel
import MetalFrontEnd
import ShaderIR
import Support

/// A Metal file that compiles. The front end runs at most once, and only for what the cache lacks. Any number of
/// threads may build from it.
package final class ShaderFile: @unchecked Sendable {
    /// What the cache remembers of a library.
    private struct Built<Metadata: Codable>: Codable {
        let digest: Digest
        let metadata: Metadata
        /// Of its bytecode, if it has any.
        let costPerPixel: Int?
    }

    package var declarations: Declarations { declared.value }
    package let path: FilePath
    private let settings: CompilerSettings
    private let toolchain: Toolchain
    /// Only for use while `parsed` is locked, since lowering adds to it.
    private let recorder: DependencyRecorder
    /// A library and a `WebProgram` are often made one after the other.
    private let lowered = Locked(LRUCache<EffectSignature, Arithmetic, ValidShader>(capacity: 1))
    private let declared = Locked(Declarations(effects: []))
    private let parsed = Locked<Result<MetalSource, any Error>?>(nil)

    /// It has no declarations until one of the two functions below has given it some.
    init(path: FilePath, settings: CompilerSettings, toolchain: Toolchain, recorder: DependencyRecorder) {
        self.path = path
        self.settings = settings
        self.toolchain = toolchain
        self.recorder = recorder
        recorder.unsaved = settings.unsaved
    }

    /// Returns whether the cache has them.
    func recallDeclarations() -> Bool {
        guard let known: Declarations = cachedResult(of: request(["declarations"])) else { return false }
        declared.withLock { $0 = known }
        return true
    }

    func readDeclarations() throws {
        let declarations = try withSource(\.declarations)
        declared.withLock { $0 = declarations }
        try store(declarations, for: request(["declarations"]))
    }

    /// The path of a library in the cache that holds `effect` alone.
    package func library(
        of effect: BoundEffect, _ options: BuildOptions
    ) throws -> FilePath {
        try library(of: effect.signature, as: effect.description, options, variant: options.arithmetic) {
            (try shader(of: effect, arithmetic: options.arithmetic), true)
        }.path
    }

    /// As `library(of:_:)`, for the effect's `SanitizedShader`. `control` describes its extra param.
    package func sanitizedLibrary(of effect: BoundEffect, control: ParameterDescription, for target: InstructionSet)
        throws -> (path: FilePath, metadata: SanitizedShader.Metadata)
    {
        var description = effect.description
        description.parameters.append(control)
        return try library(of: effect.signature, as: description, BuildOptions(.kernel(target)), variant: "sanitized") {
            let sanitized = try withSource {
                try $0.sanitized(effect.signature, parameterCount: effect.description.parameters.count)
            }
            return (sanitized.shader, sanitized.metadata)
        }
    }

    package func webProgram(of effect: BoundEffect, arithmetic: Arithmetic) throws -> WebProgram {
        let choices = try [
            JSONEncoder.forAnyFloat.encode(effect.signature.sources), JSONEncoder.forAnyFloat.encode(arithmetic),
        ]
        let request = request(
            ["web", effect.description.name, "\(effect.signature.kind)"]
                + choices.map { String(decoding: $0, as: UTF8.self) })
        if let known: WebProgram = cachedResult(of: request) { return known }
        let program = try WebProgram.of(shader(of: effect, arithmetic: arithmetic))
        try store(program, for: request)
        return program
    }

    /// What a back end is given, for building a kernel that this machine cannot load.
    package func shader(of effect: BoundEffect, arithmetic: Arithmetic) throws -> ValidShader {
        try lowered.withLock {
            try $0.value(for: effect.signature, version: arithmetic) {
                try withSource { try $0.lower(effect.signature, arithmetic: arithmetic) }
            }
        }
    }

    /// What an interpreter needs: the shader, and the path of the library that does its maths as a kernel would.
    package func interpretable(_ effect: BoundEffect, for target: InstructionSet, arithmetic: Arithmetic) throws -> (
        shader: TraceableShader, runtime: FilePath
    ) {
        (
            try withSource { try $0.traceable(effect.signature, arithmetic: arithmetic) },
            try toolchain.builder.singleLaneRuntime(for: target, isPortable: arithmetic.isPortable)
        )
    }

    /// Keeps what was worked out from this file, until any file that it has been compiled from changes.
    package func remember(_ value: some Encodable, for inputs: [[UInt8]]) throws {
        try store(value, for: request(remembering: inputs))
    }

    package func remembered<Value: Decodable>(for inputs: [[UInt8]]) -> Value? {
        cachedResult(of: request(remembering: inputs))
    }

    private func request(remembering inputs: [[UInt8]]) -> Digest {
        request(["remembered"] + inputs.map { Digest(of: $0).description })
    }

    private func library<Metadata: Codable>(
        of signature: EffectSignature, as description: EffectDescription, _ options: BuildOptions,
        variant: some Encodable,
        lower: () throws -> (ValidShader, Metadata)
    ) throws -> (path: FilePath, metadata: Metadata) {
        let description = SelfDescription.source(of: description, hasGPUCode: options.withGPUCode)
        let choices = try [JSONEncoder.forAnyFloat.encode(signature.sources), JSONEncoder.forAnyFloat.encode(variant)]
        let gpuCode = options.withGPUCode ? try SPIRVCompiler(searchPath: toolchain.searchPath) : nil
        let parts =
            ["library", description, gpuCode?.identity ?? ""] + choices.map { String(decoding: $0, as: UTF8.self) }
            + options.instructionSets.map(\.rawValue)
        func request(isInterpreted: Bool) -> Digest { self.request(parts + ["\(isInterpreted)"]) }
        for isInterpreted in options.mayInterpret ? [false, true] : [false] {
            if let built: Built<Metadata> = cachedResult(of: request(isInterpreted: isInterpreted)),
                !isInterpreted || options.interpretsShader(costingPerPixel: built.costPerPixel),
                let path = toolchain.cache.library(built.digest)
            {
                return (path, built.metadata)
            }
        }

        let (shader, metadata) = try lower()
        let bytecode = options.mayInterpret ? try Bytecode.of(shader, isAffordable: options.interpretsShader) : nil
        let library = try toolchain.cache.addLibrary(
            toolchain.builder.library(
                of: shader, description: description, for: options.instructionSets, bytecode: bytecode,
                gpuCode: gpuCode))
        let built = Built(digest: library.digest, metadata: metadata, costPerPixel: bytecode?.costPerPixel)
        try store(built, for: request(isInterpreted: bytecode != nil))
        return (library.path, metadata)
    }

    /// Messages spell the path as the user did, so the spelling counts as well as the file.
    private func request(_ parts: [String]) -> Digest {
        Digest(
            [path.string] + ([path] + settings.includeFolders).map(\.absolute.string) + settings.flags
                + settings.outsiders.map(\.string) + parts)
    }

    private func store(_ value: some Encodable, for request: Digest) throws {
        try parsed.withLock { _ in try toolchain.cache.setResult(of: request, to: value, recordedBy: recorder) }
    }

    private func cachedResult<Value: Decodable>(of request: Digest) -> Value? {
        parsed.withLock { _ in toolchain.cache.result(of: request, recorder: recorder) }
    }

    /// One thread at a time, since a syntax tree works some things out only when asked.
    private func withSource<Value>(_ body: (MetalSource) throws -> Value) throws -> Value {
        try parsed.withLock { known in
            let source =
                known
                ?? Result {
                    try toolchain.cache.home.explainingDiskFaults {
                        try toolchain.reader.read(path, settings: settings, recorder: recorder)
                    }
                }
            known = source
            return try body(source.get())
        }
    }
}
