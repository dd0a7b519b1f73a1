import SwiftSyntax

extension ExpressionResolver {
    /// A string that may be unknown, with the origin that has its choices.
    typealias Text = (text: String?, origin: Origin)

    /// Each string that an expression may be.
    func texts(of start: Origin) -> [Text] {
        origins(of: start).flatMap { origin in once(origin) { texts(ofOrigin: origin) } ?? [(nil, origin)] }
    }

    private func texts(ofOrigin origin: Origin) -> [Text] {
        if let (left, _, right) = origin.operands(of: "+") {
            return combining([left, right], from: origin) { $0.joined() }
        }
        if let literal = origin.expression.as(StringLiteralExprSyntax.self) {
            if let text = literal.plainText { return [(text, origin)] }
            let parts = literal.segments.map { segment -> Origin in
                if let plain = segment.as(StringSegmentSyntax.self)?.content.text {
                    return plain.contains("\\")
                        ? origin.unknown(as: nil) : origin.part(StringLiteralExprSyntax(text: plain))
                }
                let inserted = segment.cast(ExpressionSegmentSyntax.self).expressions
                return inserted.labels == ["_"] ? origin.part(inserted.first!.expression) : origin.unknown(as: nil)
            }
            return combining(parts, from: origin) { $0.joined() }
        }
        // An integer or a case is spelled so when it is interpolated.
        if case .constant(let spelling) = identity(of: origin), origin.call == nil {
            let type = enumCase(origin)?.owner ?? ""
            return [(index.inherits(type, fromOneOf: ["CustomStringConvertible"]) ? nil : spelling, origin)]
        }
        let arguments = origin.arguments
        if origin.name == "String", arguments.count == 1 { return texts(of: origin.step(into: arguments[0])) }
        let isInExtension = origin.place.enclosingType == "String"
        guard let base = origin.base ?? (isInExtension ? origin.implicit("self") : nil) else { return [(nil, origin)] }
        switch (origin.name, arguments.count) {
        case ("rawValue", 0):
            return origins(of: origin.step(into: base)).flatMap { value -> [Text] in
                guard let own = enumCase(value) else { return [(nil, value)] }
                let isNamed = index.inherits(own.owner, fromOneOf: ["String"])
                return own.rawValue.map { texts(of: value.step(to: $0, as: nil)) } ?? [
                    (isNamed ? own.name : nil, value)
                ]
            }
        case ("lowercased", 0): return combining([base], from: origin) { $0[0].lowercased() }
        case ("uppercased", 0): return combining([base], from: origin) { $0[0].uppercased() }
        case ("prefix", 1), ("dropFirst", 0), ("dropFirst", 1):
            return combining([base] + arguments, from: origin) { parts in
                (parts.count == 1 ? 1 : UInt(parts[1])).map {
                    String(origin.name == "prefix" ? parts[0].prefix(Int($0)) : parts[0].dropFirst(Int($0)))
                }
            }
        case ("replacing", 2), ("replacingOccurrences", 2):
            return combining([base] + arguments, from: origin) {
                $0[1].isEmpty ? nil : $0[0].replacing($0[1], with: $0[2])
            }
        default: return [(nil, origin)]
        }
    }

    /// Each part is evaluated under the choices of those before it.
    private func combining(_ parts: [Origin], from start: Origin, by combine: ([String]) -> String?) -> [Text] {
        let rows = parts.reduce([(texts: [String]?.some([]), origin: start)]) { rows, part in
            rows.flatMap { row -> [(texts: [String]?, origin: Origin)] in
                guard let earlier = row.texts else { return [row] }
                return texts(of: row.origin.step(into: part.assuming(row.origin))).map { text, origin in
                    (text.map { earlier + [$0] }, origin)
                }
            }
        }
        return rows.map { ($0.texts.flatMap(combine), $0.origin) }
    }
}
