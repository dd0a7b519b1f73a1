import CodeGen
import CompilerDriver
import StitchFXABI
import StitchFXHost
import Support
import Synchronization
import TestSupport
import Testing
import VulkanHost

/// One way in which the product draws. A new back end joins the whole suite by joining `all`.
enum Engine: Sendable, Equatable, CustomStringConvertible {
    case processor(InstructionSet)
    /// A quick build.
    case interpreter(InstructionSet)
    /// Under qemu, on a machine of another architecture.
    case emulatedNEON
    /// The device that `STITCHFX_TEST_DEVICE` names, or else the best.
    case gpu
    /// The same device, assuming no more of its arithmetic than Vulkan promises.
    case unknownGPU
    /// The dialect for WebGL2, through EGL.
    case es

    /// The interpreter is the same C for every set, so `InterpreterTests` alone runs it on the others.
    static let processors = InstructionSet.runnable.map(Engine.processor) + [.interpreter(.runnable[0])]
    /// Those that run the SIMD back end's code.
    static let simd = processors + (InstructionSet.runnable.contains(.neon) ? [] : [.emulatedNEON])
    static let all = simd + [.gpu, .es]

    private static let gpuRenderers = Mutex<[Bool: [pthread_t: GPURenderer]]>([:])

    /// One for each thread, since a renderer is locked for as long as its driver compiles.
    private func gpuRenderer() throws -> GPURenderer {
        try Self.gpuRenderers.withLock { renderers in
            let device = ProcessInfo.processInfo.environment["STITCHFX_TEST_DEVICE"]
            let isKnown = self == .gpu
            let renderer =
                try renderers[isKnown]?[pthread_self()]
                ?? GPURenderer(device: device, pipelineCacheFolder: nil, validates: true, knowsDevice: isKnown)
            renderers[isKnown, default: [:]][pthread_self()] = renderer
            return renderer
        }
    }

    var description: String {
        switch self {
        case .processor(let set): set.rawValue
        case .interpreter(let set): "\(set.rawValue), interpreted"
        case .emulatedNEON: "neon under qemu"
        case .gpu: "gpu"
        case .es: "GLSL ES"
        case .unknownGPU: "gpu of an unknown make"
        }
    }

    /// Whether it leaves a pixel's loops after 65535 rounds in all, as lavapipe does.
    var cutsLoops: Bool { get throws { try self == .gpu && gpuRenderer().device.name.hasPrefix("llvmpipe") } }

    func load(_ name: String, from path: String, threadCount: Int = 1) throws
        -> Drawing
    {
        try load(Subject(name, in: TestToolchain.toolchain().open(FilePath(path))), threadCount: threadCount)
    }

    func load(_ subject: Subject, threadCount: Int = 1) throws -> Drawing {
        let loaded = try subject.effect(for: self)
        let draw: (Effect, Picture, Frame) throws -> Pixels
        switch self {
        case .es:
            // The gallery leaves a shader with 64-bit integers to the processor too. `WebProgramTests` has which those are.
            guard case .source(let source, _) = try subject.webProgram() else {
                return try Engine.processors[0].load(subject)
            }
            let program = try ESProgram(source: source, parameters: loaded.description.parameters)
            return { try $0.map(program.draw) }
        case .processor, .interpreter:
            let renderer = try Renderer(threadCount: threadCount)
            draw = { Pixels(try renderer.draw([$0], over: $1, in: $2)) }
        case .emulatedNEON:
            draw = try subject.emulator().drawView
        case .gpu, .unknownGPU:
            let renderer = try gpuRenderer()
            draw = { Pixels(try renderer.draw([$0], over: $1, in: $2)) }
        }
        return { scenes in try scenes.map { try draw(loaded.set(from: $0), $0.input, Frame($0)) } }
    }
}

extension Emulator {
    func drawView(of effect: Effect, over input: Picture, in frame: Frame) throws -> Pixels {
        var words = [UInt32](repeating: BareKernel.fence, count: input.width * input.height)
        try words.withUnsafeMutableBytes { canvas in
            let tile = stitchfx_tile(
                x: 0, y: 0, width: Int32(input.width), height: Int32(input.height),
                pixels: canvas.assumingMemoryBound(to: UInt8.self).baseAddress, stride: 4 * input.width)
            try effect.withBlock(over: input, in: frame) { try draw($0.pointee, tile, in: canvas) }
        }
        return Pixels(width: input.width, words: words)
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
