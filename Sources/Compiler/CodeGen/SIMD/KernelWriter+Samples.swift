import ShaderIR

/// A sample is one call for the whole block, which fills an array of `fx_blend`.
extension KernelWriter {
    func writeSample(_ value: Value, of image: Image, edge: Edge, in section: Section) {
        let (x, y) = (shader[value].operands[0], shader[value].operands[1])
        let rows = copies(of: value)
        let blend = name(ofSample: value)
        let rest =
            "\(rows.count), \(edge == .asFrame ? "clear" : "0"), \(channelPairsRead[value, default: 0]), \(blend)"
        func list(of value: Value) -> String { "{\(rows.map { vector(value, $0) }.joined(separator: ", "))}" }
        line("fx_blend \(blend)[\(rows.count)];", in: section)
        guard uniformity[x].contains(.y) || isVector(y) else {
            let ys = (0..<4).map { name(y, min($0, rows.count - 1)) }.joined(separator: ", ")
            usesTaps = true
            return line(
                "fx_sample_grid(taps, &\(name(image)), \(vector(x, 0)), (fx_rows){\(ys)}, \(rest));", in: section)
        }
        line("{\nconst fx_float xs[] = \(list(of: x)), ys[] = \(list(of: y));", in: section)
        // A loop's taps mostly hit what the previous one fetched, so they need no prefetch.
        if openLoops.isEmpty && rows.count > 1 { line("fx_prefetch_below(&\(name(image)), xs, ys, \(rows.count));") }
        line("fx_sample(&\(name(image)), xs, ys, \(rest));\n}", in: section)
    }

    func channel(_ channel: Int, of color: Value, row: Int) -> String {
        guard case .sample = shader[color].operation else { return "fx_texel_channel(\(name(color, row)), \(channel))" }
        return "fx_blend_channel(&\(name(ofSample: color))[\(row)], \(channel))"
    }
}
