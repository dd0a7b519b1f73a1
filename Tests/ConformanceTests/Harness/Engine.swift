import SIMDCodeGen
import ShaderIR
import ShaderToolchain
import StitchFXHost
import Support
import TestSupport
import Testing
import VulkanHost

/// One way in which the product draws. A new back end joins the whole suite by joining `all`.
enum Engine: Sendable, Equatable, CustomStringConvertible {
    case processor(InstructionSet)
    /// The device that `STITCHFX_TEST_DEVICE` names, or else the best.
    case gpu

    static let processors = InstructionSet.runnable.map(Engine.processor)
    static let all = processors + [.gpu]

    private static let gpuRenderer = Result {
        try GPURenderer(
            device: ProcessInfo.processInfo.environment["STITCHFX_TEST_DEVICE"], pipelineCacheFolder: nil,
            validates: true)
    }

    var description: String { instructionSet?.rawValue ?? "gpu" }

    /// Whether it leaves a pixel's loops after 65535 rounds in all, as lavapipe does.
    var cutsLoops: Bool { get throws { try self == .gpu && Self.gpuRenderer.get().device.name.hasPrefix("llvmpipe") } }

    private var instructionSet: InstructionSet? { if case .processor(let set) = self { set } else { nil } }

    func load(_ name: String, from path: String, arithmetic: Arithmetic = Arithmetic(), threadCount: Int = 1) throws
        -> Drawing
    {
        let loaded = try TestToolchain.effect(
            inFile: path, named: name, instructionSet: instructionSet, arithmetic: arithmetic, withGPUCode: self == .gpu
        )
        let drawOn = try renderer(threadCount: threadCount)
        return { scenes in try scenes.map { Pixels(try drawOn([loaded.set(from: $0)], $0.input, Frame($0))) } }
    }

    private func renderer(threadCount: Int) throws -> ([Effect], Picture, Frame) throws -> Picture {
        if self == .gpu { return try Self.gpuRenderer.get().draw }
        return try Renderer(threadCount: threadCount).draw
    }

    /// The path of a processor's plugin, for calling without the host.
    func library(of name: String, from path: String) throws -> String {
        let file = try TestToolchain.toolchain().open(path)
        let declaration = try #require(file.effects.first { $0.name == name })
        return try file.library(of: file.bind(declaration), kernels: .only(#require(instructionSet)))
    }
}

extension Effect {
    fileprivate func set(from scene: Scene) throws -> Effect {
        var effect = self
        for name in description.parameters.map(\.name) {
            switch try #require(scene.values[name], "the scene has no value for '\(name)'") {
            case .numbers(let numbers): try effect.set(name, to: numbers)
            case .bytes(let bytes): try effect.set(name, toBytes: bytes)
            case .picture(let picture): try effect.set(name, to: picture)
            }
        }
        return effect
    }
}

extension Frame {
    fileprivate init(_ scene: Scene) {
        self.init(fitting: scene.input, scale: scene.scale)
        (time, touch, touchAge) = (scene.time, scene.touch, scene.touchAge)
        edge = scene.isEdgeClear ? .clear : .clamp
    }
}
