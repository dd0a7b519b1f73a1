import EffectCatalog
import ImageFiles
import StitchFXHost
import Support

/// One `--set [EFFECT.]NAME=VALUE`.
struct Setting {
    private let effectName: String?
    private let name: String
    private let value: String

    init(_ text: String) throws {
        let target = text.prefix { $0 != "=" }
        let dot = target.lastIndex(of: ".")
        effectName = dot.map { String(target[..<$0]) }
        name = String(dot.map { target[$0...].dropFirst() } ?? target)
        value = String(text.dropFirst(target.count + 1))
        guard target != text, !name.isEmpty else { throw WrongCall("--set takes [EFFECT.]NAME=VALUE, not '\(text)'") }
    }

    /// Sets the param on every effect that has it, or on those of the given name.
    func apply(to chain: inout [Effect]) throws {
        let names = chain.map(\.description.name)
        let candidates = chain.indices.filter { index in
            effectName.map { names[index] == $0 || names[index].hasSuffix("::" + $0) } ?? true
        }
        if let effectName, candidates.isEmpty { throw WrongCall(unknown: "effect", effectName, among: names) }
        let targets = candidates.compactMap { index in
            chain[index].description.parameters.first { $0.name == name }.map { (index, $0.type) }
        }
        guard !targets.isEmpty else { throw unknownName(in: candidates.map { chain[$0].description }) }
        for (index, type) in targets { try apply(to: &chain[index], as: type) }
    }

    private func unknownName(in effects: [EffectDescription]) -> WrongCall {
        let flags: [Uniform: Flag] = [.size: .size, .bounds: .size, .time: .time, .touch: .touch, .touchAge: .touchAge]
        if let flag = Uniform(rawValue: name).flatMap({ flags[$0] }) {
            return WrongCall("'\(name)' is a uniform, not a param; set it with \(flag.name)")
        }
        return WrongCall(unknown: "param", name, among: effects.flatMap(\.parameters).map(\.name))
    }

    private func apply(to effect: inout Effect, as type: ParameterType) throws {
        switch type {
        case .image: try effect.set(name, to: Picture(contentsOfFile: value))
        case .data: try effect.set(name, toBytes: readFile(at: value))
        case .float, .float2, .float3, .float4, .floatArray, .color, .colorArray:
            let wanted = try components(as: type)
            let given = try WrongCall.blame { try effect.set(name, to: wanted) }
            guard given != wanted else { return }
            Console.warn(
                "\(name)=\(value) is outside its range in '\(effect.description.name)'; clamped to \(Numbers.text(given))"
            )
        }
    }

    private func components(as type: ParameterType) throws -> [Float] {
        let numbers = Numbers.list(in: value)
        let components: [Float]?
        let expected: String
        switch type {
        case .color:
            components = ColorNotation.color(hex: value) ?? numbers.flatMap(ColorNotation.color(straight:))
            expected = "a colour: '#rrggbb', '#rrggbbaa' or red,green,blue[,alpha] from 0 to 1"
        case .colorArray:
            let colors =
                numbers.map { all in
                    stride(from: 0, to: all.count, by: 4).map { start in
                        start + 4 <= all.count ? ColorNotation.color(straight: Array(all[start..<start + 4])) : nil
                    }
                } ?? Numbers.items(in: value).map(ColorNotation.color(hex:))
            components = colors.contains(nil) ? nil : colors.flatMap { $0 ?? [] }
            expected = "colours with commas: each '#rrggbb[aa]', or each red,green,blue,alpha from 0 to 1"
        default:
            components = numbers
            expected = type == .float ? "a number" : "numbers with commas"
        }
        guard let components else { throw WrongCall("param '\(name)' takes \(expected), not '\(value)'") }
        return components
    }
}
