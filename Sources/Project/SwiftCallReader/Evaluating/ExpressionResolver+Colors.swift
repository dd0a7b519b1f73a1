import SwiftSyntax

extension ExpressionResolver {
    /// Approximations of iOS's light appearance. They vary by system, so they never count as fixed values.
    private static let systemColors: [String: Int] = [
        "red": 0xff3b30, "orange": 0xff9500, "yellow": 0xffcc00, "green": 0x34c759, "mint": 0x00c7be,
        "teal": 0x30b0c7, "cyan": 0x32ade6, "blue": 0x007aff, "indigo": 0x5856d6, "purple": 0xaf52de,
        "pink": 0xff2d55, "brown": 0xa2845e, "gray": 0x8e8e93,
    ]
    private static let plainColors: [String: [Double]] = [
        "white": [1, 1, 1, 1], "black": [0, 0, 0, 1], "clear": [0, 0, 0, 0],
    ]

    /// Evaluates a `Color` to premultiplied components.
    func color(_ start: Origin) -> NumericValue? {
        evaluate(start) { origin in
            guard let call = origin.call else { return Self.namedColor(origin) }
            let components = numbers(in: call, origin)
            guard components?.values.allSatisfy((0...1).contains) == true else { return nil }
            if call.name == "opacity", call.arguments.labels == ["_"], let base = call.calledExpression.base {
                let colorAndOpacity = NumericValue(joining: [color(origin.part(base, as: "Color")), components])
                return colorAndOpacity?.map { values in values.prefix(4).map { $0 * values[4] } }
            }
            guard call.typeMade(expecting: origin.type) == "Color" else { return nil }
            let labels = call.arguments.labels.filter { $0 != "opacity" }
            return components?.map { values in
                guard labels == ["white"] || labels == ["red", "green", "blue"] else { return nil }
                let alpha = values.count > labels.count ? values[labels.count] : 1
                return (0..<3).map { values[$0 % labels.count] * alpha } + [alpha]
            }
        }
    }

    private static func namedColor(_ origin: Origin) -> NumericValue? {
        guard let name = origin.expression.lastName?.name, origin.isConstant(name) else { return nil }
        guard let code = systemColors[name] else { return plainColors[name].map { NumericValue(values: $0) } }
        return NumericValue(values: [16, 8, 0].map { Double(code >> $0 & 0xff) / 255 } + [1], isFixed: false)
    }
}
