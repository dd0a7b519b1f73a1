import EffectModel

/// Values for params that no catalog describes: the default argument, or else a guess from the type and the words of
/// the name. A guess aims to show the effect, so it avoids 0 and 1, where most shaders do nothing or all.
struct StartingValues {
    let signature: EffectSignature
    let parameters: [EffectDeclaration.Argument]

    private static let palette: [[Float]] = ["#ff5a36", "#1f6feb", "#ffd23f", "#12b886", "#9c36b5", "#1b1f3b"]
        .compactMap(ColorNotation.color(hex:))

    private static let floats: [(value: Float, words: Set<String>)] = [
        (0.05, ["distance", "epsilon"]),
        (0.3, ["softness", "feather", "smoothness", "noise", "grain"]),
        (0.8, ["intensity", "opacity", "alpha", "lightness", "angle", "rotation", "theta"]),
        (1, ["seed", "aspect", "ratio", "enabled", "mode", "index", "type", "style"]),
        (1.5, ["brightness", "contrast", "saturation", "exposure", "gain", "gamma", "ior", "speed", "velocity"]),
        (2, ["zoom", "scale", "factor", "multiplier", "power", "exponent", "decay", "falloff", "magnification"]),
        (3, ["duration", "period", "width", "thickness"]),
        (5, ["octaves", "levels", "layers", "sides", "sigma", "iterations"]),
        (8, ["count", "number", "num", "steps", "segments", "rows", "columns", "cols", "offset", "shift", "blur"]),
        (10, ["amplitude", "amp", "frequency", "freq", "smoothing", "displacement", "spread", "depth"]),
        (16, ["samples", "taps", "density", "size", "squares", "cells", "tiles", "spacing", "length", "pixels"]),
        (40, ["radius", "degrees", "wavelength", "height"]),
    ]

    subscript(argument: EffectDeclaration.Argument) -> [Float] {
        if let value = argument.defaultValue {
            // Hosts take finite params only.
            return value.map { $0.isNaN ? 0 : min(max($0, -.greatestFiniteMagnitude), .greatestFiniteMagnitude) }
        }
        let words = Self.words(in: argument.name)
        let turn = parameters.filter { $0.type == argument.type }.firstIndex(of: argument) ?? 0
        let color = Self.palette[turn % Self.palette.count]
        switch argument.type {
        case .float: return [float(named: words)]
        case .float2: return float2(named: words, turn: turn)
        case .float3: return Array(color.prefix(3))
        case .float4: return words.contains(where: ["rect", "bounds", "frame"].contains) ? [80, 60, 240, 180] : color
        case .color: return color
        case .colorArray: return Self.palette.prefix(4).flatMap(\.self)
        case .floatArray: return (1...8).map { Float($0) / 8 }
        case .data, .image: return []
        }
    }

    private func float(named words: [String]) -> Float {
        let hasParameter = { (name: String) in parameters.contains { $0.name.lowercased() == name } }
        switch words.last {
        case "strength": return signature.kind == .distortion ? 5 : signature.kind == .layer ? 2 : 0.8
        case "radius" where (words + Self.words(in: signature.declaration.name)).contains("blur"): return 8
        // A wave that decays also travels, in points a second.
        case "speed" where hasParameter("decay"): return 400
        case "width" where words.count == 1 && hasParameter("height"): return 400
        case "height" where words.count == 1 && hasParameter("width"): return 300
        case "amount", "progress": return 0.5
        default:
            // The last word says most: `blurRadius` is a radius.
            let guesses = words.reversed().compactMap { word in Self.floats.first { $0.words.contains(word) } }
            return guesses.first?.value ?? 0.5
        }
    }

    private func float2(named words: [String], turn: Int) -> [Float] {
        // Points differ from each other, or a line from one to the next would have no length.
        let point = [200, 150].map { $0 + 60 * Float(turn) }
        let knowsSize = signature.sources.contains { $0 == .uniform(.size) || $0 == .uniform(.bounds) }
        for word in words.reversed() {
            switch word {
            case "center", "centre": return knowsSize ? [0.5, 0.5] : point
            case "origin", "location", "position", "pos", "point", "touch", "start", "end": return point
            case "size", "resolution":
                return words.contains(where: ["cell", "tile", "pixel"].contains) ? [16, 16] : [400, 300]
            case "offset", "shift", "translation", "velocity", "amplitude", "frequency": return [12, 8]
            case "direction", "dir", "axis": return [0.8, 0.6]
            case "scale": return [2, 2]
            default: continue
            }
        }
        return [0.5, 0.5].map { $0 + 0.1 * Float(turn) }
    }

    /// `maxBlur_radius2` gives max, blur and radius.
    private static func words(in name: String) -> [String] {
        EffectCatalog.words(inName: name).flatMap { $0.lowercased().split { !$0.isLetter } }.map(String.init)
    }
}
