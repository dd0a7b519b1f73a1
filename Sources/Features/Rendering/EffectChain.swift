import MediaIO
import StitchFXHost
import Support
import VulkanHost

/// Loaded effects, applied first to last, with the renderer that draws them. A scene may come before them.
///
/// It is a value, copied for each frame that animates a param. What it draws must depend on its params and the
/// arguments alone, since a shard starts in the middle of a clip.
package struct EffectChain {
    /// Gives the picture of a frame that was started.
    typealias Completion = (_ output: inout Picture) throws -> Void

    /// Its params are fixed once it is loaded.
    var scene: Scene?
    package var effects: [Effect] = []
    /// For each effect, the catalog's chain that it is a step of, if it is.
    var chainNames: [String?] = []
    let renderer: Renderer
    /// Draws in place of `renderer`.
    var gpu: GPURenderer?

    /// If not, the input is never scaled for it.
    var readsInput: Bool { scene == nil && effects[0].readsInput }

    /// Parses the setting for one effect's param, sets that, and returns the value that it took.
    @discardableResult
    mutating func apply(
        _ setting: Setting, to target: (position: Int, parameter: ParameterDescription), warn: DiagnosticHandler
    ) throws -> ParameterValue {
        let value = try setting.value(for: target.parameter, of: effects[target.position].description.name, warn: warn)
        func set() throws -> ParameterValue { try effects[target.position].give(setting.name, value) }
        return try value.file == nil ? UsageError.wrapping(set) : set()
    }

    package func draw(over input: Picture, in frame: Frame, into output: inout Picture) throws {
        try start(over: input, in: frame)(&output)
    }

    /// A GPU draws while the caller does other work. The CPU draws when it is asked for the picture.
    func start(over input: Picture, in frame: Frame) throws -> Completion {
        if let pending = try gpu?.submit(effects, over: input, in: frame) { return { $0 = try pending.finish() } }
        guard let (layer, sceneFrame) = try scene?.composition(in: frame) else {
            return { try renderer.draw(effects, over: input, in: frame, into: &$0) }
        }
        if effects.isEmpty && frame.padding == 0 { return { try renderer.draw(layer, in: sceneFrame, into: &$0) } }
        return { try renderer.draw(effects, over: renderer.draw(layer, in: sceneFrame), in: frame, into: &$0) }
    }
}
