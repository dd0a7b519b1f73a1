import Support
import SwiftSyntax

/// Decides the conditions that lead to an expression, where they rest on values that the source gives.
extension ExpressionResolver {
    /// A truth that may be unknown, under the choices of its origin.
    typealias Outcome = (truth: Bool?, origin: Origin)

    /// What a value is, as far as `==` and `switch` need to know.
    enum Identity: Equatable {
        case absent
        /// A literal or an enum's case.
        case constant(String)
        /// Anything else that is not nil.
        case present
    }

    /// The origin under each set of choices in which control can get to it from the start of `scope`.
    func reaching(_ start: Origin, within scope: Syntax?) -> [Origin] {
        outcomes(ofReaching: start, within: scope).filter { $0.truth != false }.map {
            start.assuming($0.origin).step(to: start.expression, as: start.type, isFixed: $0.truth == true)
        }
    }

    /// The results that can be reached. Where that is undecided, one is chosen, so that it is the same when it is read again.
    func branches(_ results: [ExprSyntax], within scope: Syntax, from start: Origin) -> [Origin] {
        var fixed = start
        fixed.isFixed = true
        return results.enumerated().flatMap { number, result in
            reaching(fixed.step(to: result, as: start.type), within: scope).compactMap { reached -> Origin? in
                var origin = reached.step(to: result, as: start.type, isFixed: start.isFixed)
                return reached.isFixed || origin.choices.memoized(scope.id, make: { number }) == number ? origin : nil
            }
        }
    }

    func outcomes(ofReaching start: Origin, within scope: Syntax?) -> [Outcome] {
        let guards = Guard.all(before: Syntax(start.expression), within: scope)
        guard decidesConditions else { return [(guards.isEmpty ? true : nil, start)] }

        return all(of: guards, from: start) { condition, origin in
            outcomes(of: condition.test, from: origin).map { ($0.truth.map { $0 == condition.holds }, $0.origin) }
        }
    }

    func identity(of value: Origin) -> Identity? {
        let node = value.expression
        switch node.kind {
        case .nilLiteralExpr: return .absent
        case .booleanLiteralExpr, .integerLiteralExpr: return .constant(node.trimmedDescription)
        case .stringLiteralExpr:
            return node.cast(StringLiteralExprSyntax.self).plainText.map { .constant("\"" + $0) } ?? .present
        case .floatLiteralExpr, .closureExpr, .arrayExpr, .infixOperatorExpr: return .present
        default: return enumCase(value).map { .constant($0.name) } ?? (ownType(of: value) == nil ? nil : .present)
        }
    }

    private func outcomes(of test: Guard.Test, from start: Origin) -> [Outcome] {
        switch test {
        case .expression(let condition): return truths(of: start.part(condition))
        case .isPresent(let value): return identities(of: start.part(value)).map { ($0.map { $0 != .absent }, $1) }
        case .isNamedPresent(let pattern):
            return identities(of: start.implicit(pattern.trimmedDescription, at: Syntax(pattern))).map {
                ($0.map { $0 != .absent }, $1)
            }
        case .all(let tests): return all(of: tests, from: start, outcomes(of:from:))
        case .unknown: return [(nil, start)]
        case .matches(let subject, let patterns):
            return identities(of: start.part(subject)).map { identity, origin in
                let wanted = patterns.map(\.constantName)
                guard case .constant(let name) = identity else { return (nil, origin) }
                return (wanted.contains(name) ? true : wanted.contains(nil) ? nil : false, origin)
            }
        }
    }

    /// Whether every item holds. Each is decided under the choices of those before it.
    private func all<Item>(of items: [Item], from start: Origin, _ decide: (Item, Origin) -> [Outcome]) -> [Outcome] {
        items.reduce([(true, start)]) { outcomes, item in
            outcomes.flatMap { earlier -> [Outcome] in
                guard earlier.truth != false else { return [earlier] }
                return decide(item, earlier.origin).map {
                    ($0.truth == true ? earlier.truth : $0.truth, start.assuming($0.origin))
                }
            }.grouped(by: \.origin.choices).map { same in
                same.allSatisfy { $0.truth == same[0].truth } ? same[0] : (nil, same[0].origin)
            }
        }
    }

    private func truths(of start: Origin) -> [Outcome] {
        origins(of: start).flatMap { value -> [Outcome] in
            guard value.isFixed, !value.expression.isEndOfTransition else { return [(nil, start)] }
            if let literal = value.expression.as(BooleanLiteralExprSyntax.self) {
                return [(literal.literal.text == "true", value)]
            }
            if let negation = value.expression.as(PrefixOperatorExprSyntax.self), negation.operator.text == "!" {
                return truths(of: value.part(negation.expression)).map { ($0.truth.map(!), $0.origin) }
            }
            guard let (left, symbol, right) = value.operands(of: "&&", "||", "==", "!=") else { return [(nil, start)] }
            if symbol == "&&" || symbol == "||" {
                func flipped(_ outcome: Outcome) -> Outcome {
                    (outcome.truth.map { $0 == (symbol == "&&") }, outcome.origin)
                }
                return all(of: [left, right], from: value) { truths(of: $0.assuming($1)).map(flipped) }.map(flipped)
            }
            return identities(of: left).flatMap { first, chosen in
                identities(of: right.assuming(chosen).step(to: right.expression, as: chosen.type)).map {
                    second, origin -> Outcome in
                    guard let first, let second,
                        first != .present && second != .present || first == .absent || second == .absent
                    else { return (nil, origin) }
                    return ((first == second) == (symbol == "=="), origin)
                }
            }
        }
    }

    /// What is unknown makes no choices, so that it multiplies nothing.
    private func identities(of start: Origin) -> [(Identity?, Origin)] {
        let found = origins(of: start).map { ($0.isFixed ? identity(of: $0) : nil, $0) }
        return found.contains { $0.0 != nil } ? found : [(nil, start)]
    }
}
