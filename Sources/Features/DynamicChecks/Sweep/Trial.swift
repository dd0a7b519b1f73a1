import EffectModel
import EffectProject
import Rendering
import StitchFXHost

/// One picture that a check draws: its input, frame and params.
struct Trial: Hashable {
    var pattern = TestPattern.light
    var frame: Frame
    /// The params that are set. The others keep the effect's defaults.
    var values: [String: [Float]] = [:]
    /// The params that the app gives one of the frame's values.
    var uniforms: [String: Uniform] = [:]
    /// Whether `data` params get bytes, of which they otherwise have none.
    var fillsData = false

    func with<Value>(_ member: WritableKeyPath<Trial, Value>, _ value: Value) -> Trial {
        var copy = self
        copy[keyPath: member] = value
        return copy
    }

    private var allValues: [String: [Float]] {
        let size = [frame.size.x, frame.size.y]
        return values.merging(uniforms.mapValues { $0 == .time ? [frame.time] : $0 == .size ? size : [0, 0] + size }) {
            $1
        }
    }

    func applied(to effect: Effect) throws -> Effect {
        var effect = effect
        for (name, value) in allValues { try effect.set(name, to: value) }
        for parameter in effect.description.parameters where fillsData && parameter.type == .data {
            try effect.set(parameter.name, toBytes: [Float](repeating: 0.5, count: 1024).withUnsafeBytes(Array.init))
        }
        return effect
    }

    /// The flags of `stitchfx render` that draw it. `render` starts the `open` params as it sees fit, so all of
    /// those are set.
    func flags(for effect: EffectDescription, setting open: Set<String>) -> [String] {
        var flags = ["--input", TestPattern.prefix + pattern.rawValue, "--size", frame.size.text(joinedBy: "x")]
        if frame.scale != 1 { flags += ["--scale", frame.scale.shortText] }
        if effect.reads.contains(.time) { flags += ["--time", frame.time.shortText] }
        if effect.reads.contains(.touch) { flags += ["--touch", frame.touch.text(joinedBy: ",")] }
        if effect.reads.contains(.touchAge) { flags += ["--touch-age", frame.touchAge.shortText] }
        for parameter in effect.parameters {
            guard let value = allValues[parameter.name], !value.isEmpty,
                value != parameter.defaultValue || open.contains(parameter.name)
            else { continue }
            let written = [.color, .colorArray].contains(parameter.type) ? Self.straight(value) : value
            flags += ["--set", parameter.name + "=" + written.map(\.shortText).joined(separator: ",")]
        }
        return flags
    }

    private static func straight(_ colors: [Float]) -> [Float] {
        colors.indices.map { index in
            let alpha = colors[index / 4 * 4 + 3]
            return min(max(index % 4 == 3 || alpha <= 0 ? colors[index] : colors[index] / alpha, 0), 1)
        }
    }
}

extension SIMD2<Float> {
    func text(joinedBy separator: String) -> String { x.shortText + separator + y.shortText }
}
