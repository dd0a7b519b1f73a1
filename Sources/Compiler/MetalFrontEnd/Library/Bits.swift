import ShaderIR

extension Term {
    /// Its bits, as the unsigned integer of its size.
    var bits: Term {
        switch kind {
        case .float: applying(.reinterpret, giving: .uint)
        case .half: applying(.toHalfBits, giving: .ushort)
        default: converted(to: .unsigned(size: kind.size))
        }
    }

    init(bits: Term, as kind: ScalarKind) {
        switch kind {
        case .float: self = bits.applying(.reinterpret, giving: .float)
        case .half: self = bits.applying(.fromHalfBits, giving: .half)
        default: self = bits.converted(to: kind)
        }
    }
}

/// `as_type`, and the `pack_` and `unpack_` functions. The first component takes the lowest bits.
enum Bits {
    static func reinterpret(_ terms: [Term], as type: MetalType) -> Datum? {
        guard let kind = type.component, let source = terms.first?.kind else { return nil }
        var pieces = terms.map(\.bits)
        // Three components have the size of four.
        if pieces.count == 3 { pieces.append(pieces[0].like(0)) }
        let unsigned = ScalarKind.unsigned(size: kind.size)
        let regrouped: [Term]
        if source.size >= kind.size {
            regrouped = pieces.flatMap { piece in
                (0..<source.size / kind.size).map { (piece >> ($0 * kind.bitWidth)).converted(to: unsigned) }
            }
        } else {
            let count = kind.size / source.size
            regrouped = (0..<pieces.count / count).map { group in
                let shifted = (0..<count).map {
                    pieces[group * count + $0].converted(to: unsigned) << ($0 * source.bitWidth)
                }
                return shifted.combined { $0 | $1 }
            }
        }
        let results = regrouped.map { Term(bits: $0, as: kind) }
        switch type {
        case .scalar: return results.first.map(Datum.scalar)
        case .vector(_, let count, _) where results.count >= count: return Datum(Array(results.prefix(count)))
        default: return nil
        }
    }

    static func packing(named name: String, _ terms: [Term], giving type: MetalType) -> Datum? {
        guard name.hasPrefix("pack_") || name.hasPrefix("unpack_"), let resultKind = type.component else { return nil }
        if let widths = name.contains("565") ? [5, 6, 5] : name.contains("10a2") ? [10, 10, 10, 2] : nil {
            return fields(widths, of: terms, isSigned: name.contains("snorm"), giving: resultKind)
        }
        if name.contains("srgb") {
            let plain = name.replacing("_srgb", with: "")
            func curved(_ color: [Term], by curve: (Term) -> Term) -> [Term] {
                color.prefix(3).map { curve($0.converted(to: .float)) } + [color[3]]
            }
            guard terms.count == 1 else { return packing(named: plain, curved(terms, by: srgbEncoded), giving: type) }
            let color = packing(named: plain, terms, giving: .vector(.float, 4))
            return color.map { Datum(curved($0.terms, by: srgbDecoded).map { $0.converted(to: resultKind) }) }
        }
        let isSigned = name.contains("snorm")
        let isBytes = name.contains("4x8")
        let code: ScalarKind = isSigned ? (isBytes ? .char : .short) : (isBytes ? .uchar : .ushort)
        let top = code.range.upperBound
        guard name.hasPrefix("pack_") else {
            return reinterpret(terms, as: .vector(code, 4 / code.size))?.map {
                ($0.converted(to: .float) / top).applying(.maximum, -1).converted(to: resultKind)
            }
        }
        let codes = terms.map {
            ($0.converted(to: .float).clamped(isSigned ? -1 : 0, 1) * top).applying(.roundToEven).converted(to: code)
        }
        return reinterpret(codes, as: type)
    }

    /// Packs a colour into bit fields of these widths, or unpacks a lone integer from them.
    private static func fields(_ widths: [Int], of terms: [Term], isSigned: Bool, giving kind: ScalarKind) -> Datum {
        let parts = widths.indices.map { index -> Term in
            let shift = widths[..<index].reduce(0, +)
            let mask = (1 << widths[index]) - 1
            let top = Double(isSigned ? mask >> 1 : mask)
            guard terms.count > 1 else {
                let highest = terms[0].converted(to: isSigned ? .int : .uint) << (32 - shift - widths[index])
                return ((highest >> (32 - widths[index])).converted(to: .float) / top).applying(.maximum, -1).converted(
                    to: kind)
            }
            let scaled = terms[index].converted(to: .float).clamped(isSigned ? -1 : 0, 1) * top
            return (scaled.applying(.roundToEven).converted(to: .int) & mask).converted(to: .uint) << shift
        }
        return terms.count > 1 ? .scalar(parts.combined { $0 | $1 }.converted(to: kind)) : Datum(parts)
    }

    private static func srgbEncoded(_ linear: Term) -> Term {
        (linear <= 0.0031308).select(linear * 12.92, linear.applying(.power, 1 / 2.4) * 1.055 - 0.055)
    }

    private static func srgbDecoded(_ code: Term) -> Term {
        (code <= 0.04045).select(code / 12.92, ((code + 0.055) / 1.055).applying(.power, 2.4))
    }

}
