import SIMDCodeGen
import ShaderIR
import ShaderToolchain
import StitchFXHost
import TestSupport
import Testing

/// One way in which the product draws. A new back end joins the whole suite by joining `all`.
struct Engine: Sendable, CustomStringConvertible {
    static let all = InstructionSet.runnable.map(Engine.init)

    let instructionSet: InstructionSet

    var description: String { instructionSet.rawValue }

    func load(_ name: String, from path: String, arithmetic: Arithmetic = Arithmetic(), threadCount: Int = 1) throws
        -> Drawing
    {
        let loaded = try TestToolchain.effect(
            inFile: path, named: name, instructionSet: instructionSet, arithmetic: arithmetic)
        let renderer = try Renderer(threadCount: threadCount)
        return { scenes in
            try scenes.map { Pixels(try renderer.draw([loaded.set(from: $0)], over: $0.input, in: Frame($0))) }
        }
    }

    /// The path of a plugin, for calling without the host.
    func library(of name: String, from path: String) throws -> String {
        let file = try TestToolchain.toolchain().open(path)
        let declaration = try #require(file.effects.first { $0.name == name })
        return try file.library(of: file.bind(declaration), kernels: .only(instructionSet), arithmetic: Arithmetic())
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
