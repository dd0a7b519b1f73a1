import EffectModel
import EffectProject
import SwiftSyntax

extension ExpressionResolver {
    static let floatingTypes: Set<String?> = ["Double", "Float", "CGFloat", "TimeInterval", "Float32", "Float64"]

    /// The type that a `Shader.Argument` passes, its value and what it stands for.
    func argument(_ start: Origin) -> (type: ParameterType?, value: NumericValue?, meaning: ShaderCall.Meaning?) {
        let origins = origins(of: start.part(start.expression, as: "Shader.Argument"))
        let types = origins.map(type(ofArgument:))
        guard case let type?? = types.first, types.allSatisfy({ $0 == type }) else { return (nil, nil, nil) }
        var value = NumericValue(anyOf: origins.map { self.value(of: $0, type: type) })
        if origins.fixed == nil { value?.isFixed = false }
        let mayHaveMeaning = [.float, .float2, .float4].contains(type) && value?.isFixed != true
        let meaning =
            mayHaveMeaning
            ? query(steps: 1000) { resolver in origins.lazy.compactMap(resolver.meaning(ofArgument:)).first } : nil
        return (type, meaning == nil ? value : nil, meaning)
    }

    /// The same for an argument of a generated factory, whose type is not written.
    func plainArgument(_ start: Origin) -> (value: NumericValue?, meaning: ShaderCall.Meaning?) {
        if let meaning = quantity(of: start)?.meaning { return (nil, meaning) }
        return (
            number(start.part(start.expression, as: "Double")) ?? pair(start) ?? color(
                start.part(start.expression, as: "Color")) ?? array(start, of: .floatArray), nil
        )
    }

    /// Evaluates a `CGSize`, `CGPoint` or `CGVector`.
    func pair(_ start: Origin) -> NumericValue? {
        evaluate(start) { origin in
            guard let call = origin.call else { return origin.isConstant("zero") ? NumericValue(values: [0, 0]) : nil }
            guard ["CGSize", "CGPoint", "CGVector", "UnitPoint", nil].contains(call.typeMade(expecting: origin.type)),
                [["width", "height"], ["x", "y"], ["dx", "dy"]].contains(call.arguments.labels)
            else { return nil }
            return numbers(in: call, origin)
        }
    }

    func number(_ start: Origin) -> NumericValue? {
        evaluate(start) { origin in
            // SwiftUI animates between a transition's two ends, and hardly draws either.
            if origin.expression.isEndOfTransition, let end = scalar(origin)?.values[0], end == 0 || end == 1 {
                return NumericValue(values: [0.5], isFixed: false)
            }
            var value = scalar(origin)
            if Self.floatingTypes.contains(origin.type) { value?.isFloating = true }
            let sliders = origin.sliders.compactMap(range(ofSlider:)).map {
                NumericValue(values: [$0.lowerBound / 2 + $0.upperBound / 2], isFixed: false, range: $0, isSlider: true)
            }
            return sliders.isEmpty ? value : NumericValue(anyOf: [value] + sliders)
        }
    }

    func numbers(in call: FunctionCallExprSyntax, _ origin: Origin) -> NumericValue? {
        NumericValue(joining: call.arguments.map { number(origin.part($0.expression, as: "Double")) })
    }

    /// Reads every origin's value. The result is fixed only if there can be no other.
    func evaluate(_ start: Origin, by read: (Origin) -> NumericValue?) -> NumericValue? {
        guard !isOutOfSteps else { return nil }
        let origins = origins(of: start)
        // A variable may be set from itself, as in `x = x + 1`.
        var value = NumericValue(anyOf: origins.map { origin in once(origin) { read(origin) } })
        if !origins.allSatisfy(\.isFixed) { value?.isFixed = false }
        return value
    }

    /// Nil if the same expression is being evaluated already.
    func once<Value>(_ origin: Origin, _ body: () -> Value?) -> Value? {
        guard resolving.insert(origin.expression.id).inserted else { return nil }
        defer { resolving.remove(origin.expression.id) }
        return body()
    }

    private func type(ofArgument origin: Origin) -> ParameterType? {
        let member = origin.call?.calledExpression ?? origin.expression
        guard member.isImplicitMember || ["Argument", "Self"].contains(member.base?.lastName?.name) else { return nil }
        guard let call = origin.call else { return member.lastName?.name == "boundingRect" ? .float4 : nil }
        return call.name.flatMap(ParameterType.init)
    }

    private func value(of argument: Origin, type: ParameterType) -> NumericValue? {
        guard let call = argument.call, let first = call.arguments.first?.expression else { return nil }
        switch type {
        case .float: return number(argument.part(first, as: "Double"))
        case .float2 where call.arguments.count == 1: return pair(argument.part(first))
        case .float2, .float3, .float4: return call.arguments.count > 1 ? numbers(in: call, argument) : nil
        case .color: return color(argument.part(first, as: "Color"))
        case .floatArray, .colorArray: return array(argument.part(first), of: type)
        case .data, .image: return nil
        }
    }

    private func array(_ start: Origin, of type: ParameterType) -> NumericValue? {
        evaluate(start) { array in
            guard let elements = array.expression.as(ArrayExprSyntax.self)?.elements else { return nil }
            let (read, elementType) = type == .floatArray ? (number, "Float") : (color, "Color")
            return NumericValue(joining: elements.map { read(array.part($0.expression, as: elementType)) })
        }
    }

    private func scalar(_ origin: Origin) -> NumericValue? {
        let node = origin.expression
        if let integer = node.as(IntegerLiteralExprSyntax.self) {
            return integer.representedLiteralValue.map { NumericValue(values: [Double($0)], isFloating: false) }
        } else if let fraction = node.as(FloatLiteralExprSyntax.self) {
            return fraction.representedLiteralValue.map { NumericValue(values: [$0]) }
        } else if let signed = node.as(PrefixOperatorExprSyntax.self),
            let sign = ["-": -1.0, "+": 1][signed.operator.text]
        {
            return .applying({ sign * $0[0] }, to: [number(origin.part(signed.expression, as: origin.type))])
        } else if let (left, symbol, right) = origin.operands(of: "+", "-", "*", "/") {
            return result(of: symbol, number(left), number(right))
        } else if let call = origin.call {
            guard call.arguments.labels.allSatisfy({ $0 == "_" }), origin.base == nil else { return nil }
            if call.name == "min" || call.name == "max" {
                return .applying({ call.name == "min" ? $0.min() : $0.max() }, to: origin.arguments.map(number))
            }
            guard Self.floatingTypes.contains(call.name), call.arguments.count == 1 else { return nil }
            var converted = number(origin.arguments[0])
            converted?.isFloating = true
            return converted
        } else if origin.name == "rawValue", let base = origin.base {
            return evaluate(base) { enumCase($0).flatMap(rawNumber) }
        } else if let base = origin.base, let axis = ["width": 0, "x": 0, "height": 1, "y": 1][origin.name] {
            return pair(base)?.map { [$0[axis]] }
        }
        if origin.isConstant("pi") { return NumericValue(values: [.pi]) }
        return origin.isConstant("zero") ? NumericValue(values: [0], isFloating: false) : nil
    }

    private func result(of symbol: String, _ left: NumericValue?, _ right: NumericValue?) -> NumericValue? {
        let operators: [String: (Double, Double) -> Double] = ["+": (+), "-": (-), "*": (*), "/": (/)]
        guard let left, var right, let apply = operators[symbol] else { return nil }
        if symbol == "/", right.range?.contains(0) == true { right.range = nil }
        return .applying(
            {
                let result = apply($0[0], $0[1])
                return left.isFloating || right.isFloating || result == result.rounded() ? result : nil
            }, to: [left, right])
    }

    /// A case with no value of its own has one more than the case before.
    private func rawNumber(of own: SwiftDeclaration) -> NumericValue? {
        let cases = index.cases(of: own.owner, from: own.node).prefix {
            $0.node.position <= own.node.position
        }
        return cases.reduce(NumericValue(values: [-1], isFloating: false)) { previous, next in
            guard let written = next.rawValue else { return previous?.map { [$0[0] + 1] } }
            return number(Origin(written))
        }
    }

    /// `bounds` is `nil` for a slider that gives none.
    private func range(ofSlider bounds: ExprSyntax) -> ClosedRange<Double>? {
        guard !bounds.is(NilLiteralExprSyntax.self) else { return 0...1 }
        let ends = evaluate(Origin(bounds)) { origin in
            origin.operands(of: "...").flatMap { low, _, high in
                NumericValue(joining: [low, high].map { number($0.part($0.expression, as: "Double")) })
            }
        }
        guard let ends, ends.isFixed, ends.values[0] < ends.values[1] else { return nil }
        return ends.values[0]...ends.values[1]
    }
}
