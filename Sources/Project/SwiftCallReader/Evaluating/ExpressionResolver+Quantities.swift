import EffectProject
import SwiftSyntax

/// What a value stands for, where it comes from the view's geometry or from a clock.
enum Quantity: Equatable {
    case size, width, height
    /// A `Date`: that of the frame being drawn, or an earlier one.
    case moment(isNow: Bool)
    /// Its seconds since 1970 or 2001, and whether those have been made a `Float` already.
    case epoch(isNow: Bool, isRounded: Bool)
    case elapsed(ClosedRange<Double>)

    static let rising = elapsed(0...(.infinity))
    static let falling = elapsed(-Double.infinity...0)

    var meaning: ShaderCall.Meaning? {
        switch self {
        case .size: .size
        case .epoch: .date
        case .elapsed(let range): .time(Float(range.lowerBound)...Float(range.upperBound))
        case .width, .height, .moment: nil
        }
    }

    var isNow: Bool {
        switch self {
        case .moment(let isNow), .epoch(let isNow, _): isNow
        default: false
        }
    }

    /// The seconds from `start` to `end`. Time runs backwards only where the start is the present.
    static func interval(from start: Quantity?, to end: Quantity?) -> Quantity {
        start?.isNow == true && end?.isNow != true ? falling : rising
    }

    /// With both ends of an elapsed time changed. Any other quantity is unknown after that.
    func mapped(_ change: (Double) -> Double) -> Quantity? {
        guard case .elapsed(let range) = self, case let ends = [change(range.lowerBound), change(range.upperBound)],
            !ends.contains(where: \.isNaN)
        else { return nil }
        return .elapsed(ends.min()!...ends.max()!)
    }
}

extension ExpressionResolver {
    func meaning(ofArgument argument: Origin) -> ShaderCall.Meaning? {
        guard argument.call != nil else { return argument.name == "boundingRect" ? .bounds : nil }
        let parts = argument.arguments.map(quantity)
        if parts.count == 1 { return parts[0]?.meaning }
        if parts == [.width, .height] { return .size }
        let isAtOrigin =
            parts == [nil, nil, .width, .height]
            && argument.arguments.prefix(2).allSatisfy { number($0)?.values == [0] }
        // Unlike `.boundingRect`, this is right in a canvas too.
        return isAtOrigin ? .writtenBounds : nil
    }

    /// A variable that is only sometimes set from one, as after it starts at zero, stands for it too.
    func quantity(of start: Origin) -> Quantity? {
        guard !isOutOfSteps else { return nil }
        return origins(of: start).lazy.compactMap { origin in self.once(origin) { self.read(origin) } }
            .first
    }

    private func read(_ origin: Origin) -> Quantity? {
        if origin.isUnknown { return origin.type == Self.canvasSize ? .size : nil }
        if let negated = origin.expression.as(PrefixOperatorExprSyntax.self), negated.operator.text == "-" {
            return quantity(of: origin.part(negated.expression)).flatMap { scaled($0, by: -1) }
        }
        if let (left, symbol, right) = origin.operands(of: "+", "-", "*", "/") {
            return result(of: symbol, left, right)
        }
        let arguments = origin.arguments
        var base: Quantity? { origin.base.flatMap(quantity) }
        switch (origin.name, arguments.count) {
        case ("size", 0):
            return origin.base.flatMap { type(of: $0.name == "frame" ? $0.base ?? $0 : $0) } == "GeometryProxy"
                ? .size : nil
        case ("width", 0): return base == .size ? .width : nil
        case ("height", 0): return base == .size ? .height : nil
        case ("CGSize", 2), ("CGPoint", 2): return arguments.map(quantity) == [.width, .height] ? .size : nil
        case ("date", 0):
            return origin.base.flatMap(type(of:))?.hasSuffix("Context") == true ? .moment(isNow: true) : nil
        case ("Date", 0), ("now", 0): return .moment(isNow: !origin.expression.isStored)
        case ("CFAbsoluteTimeGetCurrent", 0): return .epoch(isNow: !origin.expression.isStored, isRounded: false)
        case ("timeIntervalSince1970", 0), ("timeIntervalSinceReferenceDate", 0):
            return .epoch(isNow: base?.isNow == true, isRounded: false)
        case ("timeIntervalSinceNow", 0): return .falling
        case ("timeIntervalSince", 1): return .interval(from: quantity(of: arguments[0]), to: base)
        case ("distance", 1):
            let ends = [base, quantity(of: arguments[0])]
            return ends.contains(where: { $0?.isNow == true }) ? Quantity.interval(from: ends[0], to: ends[1]) : nil
        case ("truncatingRemainder", 1): return remainder(of: base, by: arguments[0], isSigned: false)
        case ("remainder", 1): return remainder(of: base, by: arguments[0], isSigned: true)
        case ("fmod", 2): return remainder(of: quantity(of: arguments[0]), by: arguments[1], isSigned: false)
        case ("abs", 1): return quantity(of: arguments[0])?.mapped(abs)
        case ("min", 2), ("max", 2):
            let position = arguments.firstIndex { quantity(of: $0) != nil } ?? 0
            guard let limit = number(arguments[1 - position])?.values[0] else { return nil }
            return quantity(of: arguments[position])?.mapped { origin.name == "min" ? min($0, limit) : max($0, limit) }
        case (let name, 1) where Self.floatingTypes.contains(name):
            let converted = quantity(of: arguments[0])
            guard case .epoch(let isNow, false) = converted, name == "Float" || name == "Float32" else {
                return converted
            }
            return .epoch(isNow: isNow, isRounded: true)
        default: return nil
        }
    }

    private func result(of symbol: String, _ left: Origin, _ right: Origin) -> Quantity? {
        let (first, second) = (quantity(of: left), quantity(of: right))
        guard let known = first ?? (symbol == "/" ? nil : second) else { return nil }
        let other = number(first == nil ? left : right)?.values[0]
        if case .epoch(_, let isRounded) = known {
            // Rounding has lost the seconds before anything is taken from them.
            if isRounded || symbol == "*" || symbol == "/" { return known }
            return symbol == "-" ? .interval(from: second, to: first) : other == nil ? nil : known
        }
        guard case .elapsed = known else { return nil }
        switch symbol {
        case "*": return scaled(known, by: other == 0 ? 1 : other ?? 1)
        case "/": return scaled(known, by: 1 / (other == 0 ? 1 : other ?? 1))
        case "+": return known.mapped { $0 + (other ?? 0) }
        default: return known.mapped { first == nil ? (other ?? 0) - $0 : $0 - (other ?? 0) }
        }
    }

    private func scaled(_ quantity: Quantity, by factor: Double) -> Quantity? {
        if case .epoch = quantity { quantity } else { quantity.mapped { $0 * factor } }
    }

    private func remainder(of dividend: Quantity?, by divisor: Origin, isSigned: Bool) -> Quantity? {
        let period = number(divisor).map { abs($0.values[0]) } ?? .infinity
        switch dividend {
        case .epoch(_, isRounded: true): return dividend
        case .epoch, .elapsed:
            guard !isSigned else { return Quantity.elapsed(-1...1).mapped { $0 * period / 2 } }
            return (dividend?.mapped { $0 } ?? .rising).mapped { min(max($0, -period), period) }
        default: return nil
        }
    }
}

extension ExprSyntax {
    /// Whether it is evaluated once and kept, as a property's first value or an assignment's is.
    fileprivate var isStored: Bool {
        isMemberOrGlobal || parent?.as(InfixOperatorExprSyntax.self)?.symbol == "="
            || parent?.parent?.kind == .functionParameter
    }
}
