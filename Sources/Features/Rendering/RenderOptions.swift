import CompilerDriver
import MediaIO
import ShaderIR
import StitchFXHost
import Support
import VulkanHost

/// All that the user asks of a picture, but for its effects.
package struct RenderOptions: Sendable, Codable {
    package var input = InputSource.sample
    package var view = ViewOptions()
    package var settings: [Setting] = []
    package var engine = EngineOptions()
    /// Where to look for an effect's name first.
    package var effectFolders: [FilePath] = []

    /// The params that a clip animates.
    package var animatedNames: [String] = []
    /// The scale is lowered until the view has no more pixels than this.
    package var mostPixels: Int?

    package init() {}

    /// The params that the user sets, which stay params whatever an app's Swift passes.
    package var chosenNames: Set<String> { Set(settings.map(\.name) + animatedNames) }

    /// The files that it may read. Which params take a file is not known yet, and a value that names none does no harm.
    package var inputPaths: [FilePath] { [input.path].compactMap(\.self) + settings.map { FilePath($0.text) } }

    /// Fills in what `view` leaves out. A clip starts at zero, and a still later, since most effects have yet to start then.
    package func frame(overPixels inputSize: SIMD2<Float>, isClip: Bool = false, scene: SceneKind? = nil) -> Frame {
        let scale = view.scale ?? input.scale
        var frame = Frame(size: view.size ?? (scene == nil ? inputSize / scale : SceneKind.usualSize), scale: scale)
        if let mostPixels, case let fitting = (Float(mostPixels) / (frame.size.x * frame.size.y)).squareRoot(),
            fitting < scale
        {
            frame.scale = max((frame.size.x * fitting).rounded(), 1) / frame.size.x
        }
        frame.time = view.time ?? (isClip ? 0 : ViewOptions.stillTime)
        frame.touch = view.touch ?? frame.touch
        frame.touchAge = view.touchAge ?? (isClip ? 0 : scene?.showcaseAge ?? ViewOptions.stillTouchAge)
        frame.padding = view.padding
        frame.edge = view.edge
        return frame
    }
}

/// The parts of a `Frame` that the user has given.
package struct ViewOptions: Sendable, Codable {
    package static let stillTime: Float = 1
    package static let stillTouchAge: Float = 0.35

    package var size, touch: SIMD2<Float>?
    package var scale, time, touchAge: Float?
    package var padding: Float = 0
    package var edge = Frame.Edge.clear
}

extension ViewOptions {
    package init(_ frame: Frame) {
        self.init(
            size: frame.size, touch: frame.touch, scale: frame.scale, time: frame.time, touchAge: frame.touchAge,
            padding: frame.padding, edge: frame.edge)
    }
}

/// How effects are compiled, and what draws them.
package struct EngineOptions: Sendable, Codable {
    package var usesGPU = false
    /// A Vulkan device's index or name. Nil is the best one.
    package var device: String?
    /// Nil is every core.
    package var threadCount: Int?
    package var arithmetic = Arithmetic()
    package var compiler = CompilerSettings()

    package init() {}

    /// Nil for the CPU.
    package func openGPU() throws -> GPURenderer? {
        guard usesGPU else { return nil }
        do {
            return try GPURenderer(device: device, pipelineCacheFolder: Toolchain.pipelineCacheFolder())
        } catch let error as HostError where error.code == .unknownName {
            throw UsageError(error.message)
        }
    }
}

extension GPUDevice {
    /// Tells the user which device draws.
    package var note: Diagnostic {
        let caveat = kind == .software ? ", which is software and not a real GPU" : ""
        return Diagnostic("drawing on \(name), device \(index)\(caveat)", severity: .note)
    }
}
