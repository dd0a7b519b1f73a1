import SwiftSyntax

/// Follows an expression back through names, conditions and functions, as far as the source alone can tell.
final class Tracer {
    let index: SourceIndex
    private var stepsLeft = 0
    /// The declarations being followed, so that one which refers to itself ends the trail.
    private var trail: Set<SyntaxIdentifier> = []

    /// Each link of a chain of modifiers would otherwise follow all those before it, more than once.
    var knownTypes: [SyntaxIdentifier: String?] = [:]

    init(_ index: SourceIndex) { self.index = index }

    var isSpent: Bool { stepsLeft <= 0 }

    /// Each question has its own allowance of steps, since constants built on constants can double the work each time.
    func ask<Answer>(_ question: (Tracer) -> Answer) -> Answer {
        stepsLeft = 2000
        return question(self)
    }

    /// Never empty: what cannot be followed is its own origin. A variable's first value comes first.
    func origins(of start: Origin) -> [Origin] {
        stepsLeft -= 1
        guard !isSpent else { return [start] }
        let found = operands(of: start).flatMap(origins)
        return found.isEmpty ? definitions(of: start) ?? [start] : found
    }

    /// The parts of an expression that are its value as they stand.
    private func operands(of start: Origin) -> [Origin] {
        let node = start.expression
        var parts: [ExprSyntax?] = []
        switch node.kind {
        case .tupleExpr:
            let elements = node.cast(TupleExprSyntax.self).elements
            parts = elements.count == 1 ? [elements.first?.expression] : []
        case .tryExpr: parts = [node.cast(TryExprSyntax.self).expression]
        case .awaitExpr: parts = [node.cast(AwaitExprSyntax.self).expression]
        case .forceUnwrapExpr: parts = [node.cast(ForceUnwrapExprSyntax.self).expression]
        case .optionalChainingExpr: parts = [node.cast(OptionalChainingExprSyntax.self).expression]
        case .asExpr:
            let cast = node.cast(AsExprSyntax.self)
            return [start.step(to: cast.expression, as: cast.type.plainName)]
        case .ternaryExpr:
            let choice = node.cast(TernaryExprSyntax.self)
            parts = [choice.thenExpression, choice.elseExpression]
        case .infixOperatorExpr:
            let operation = node.cast(InfixOperatorExprSyntax.self)
            parts =
                operation.operator.trimmedDescription == "??" ? [operation.leftOperand, operation.rightOperand] : []
        case .ifExpr:
            let choice = node.cast(IfExprSyntax.self)
            parts =
                choice.body.statements.results + (choice.elseBody?.as(CodeBlockSyntax.self)?.statements.results ?? [])
            parts.append(ExprSyntax(choice.elseBody?.as(IfExprSyntax.self)))
        case .switchExpr:
            let cases = node.cast(SwitchExprSyntax.self).cases
            parts = cases.flatMap { $0.as(SwitchCaseSyntax.self)?.statements.results ?? [] }
        default: break
        }
        return parts.compactMap { $0.map { start.step(to: $0, as: start.type) } }
    }

    private func definitions(of start: Origin) -> [Origin]? {
        if let call = start.call {
            let callee = start.part(call.calledExpression, as: start.type)
            if let results = results(of: declarations(of: callee), given: call.arguments, from: start) {
                return results
            }
            return results(ofClosures: origins(of: callee), from: start)
        }
        if let call = start.expression.as(SubscriptCallExprSyntax.self) {
            let subscripts = members(named: "subscript", of: start.part(call.calledExpression))
            return results(of: subscripts, given: call.arguments, from: start)
        }
        let found = declarations(of: start)
        if found.isEmpty { return dynamicMember(start) }
        let defined = found.flatMap {
            values(of: $0, from: start.step(to: start.expression, as: start.type, isCertain: found.count == 1))
        }
        return defined.isEmpty ? nil : defined
    }

    private func results(ofClosures callees: [Origin], from start: Origin) -> [Origin]? {
        guard callees.contains(where: { $0.expression.is(ClosureExprSyntax.self) }) else { return nil }
        return callees.flatMap { callee -> [Origin] in
            let unknown = start.step(to: MissingExprSyntax(), as: start.type)
            guard let closure = callee.expression.as(ClosureExprSyntax.self) else { return [unknown] }
            var inside = start
            inside.passed = callee.passed
            let results = closure.statements.results.map {
                inside.step(to: $0, as: start.type, isCertain: callees.fixed != nil)
            }
            return follow(results, into: Syntax(closure)) ?? [unknown]
        }
    }

    /// `Wrapper.name` is `Wrapper[dynamicMember: "name"]`.
    private func dynamicMember(_ start: Origin) -> [Origin]? {
        guard let base = start.expression.base, let name = start.expression.lastName?.name else { return nil }
        let subscripts = members(named: "subscript", of: start.part(base))
        guard !subscripts.isEmpty, name != "init", name != "self" else { return nil }
        let text = StringLiteralExprSyntax(
            openingQuote: .stringQuoteToken(),
            segments: [.stringSegment(StringSegmentSyntax(content: .stringSegment(name)))],
            closingQuote: .stringQuoteToken())
        let argument = LabeledExprSyntax(label: .identifier("dynamicMember"), colon: .colonToken(), expression: text)
        return results(of: subscripts, given: [argument], from: start)
    }

    private func results(of functions: [Declaration], given arguments: LabeledExprListSyntax, from start: Origin)
        -> [Origin]?
    {
        // A factory often has the name of the Metal function that it calls, so it is not taken to call itself.
        let fitting = functions.filter { function in
            function.parameters(given: arguments) != nil && !start.expression.ancestors.contains(function.node)
        }
        let results = fitting.flatMap { function -> [Origin] in
            let unknown = start.step(to: MissingExprSyntax(), as: function.type)
            guard case .function(_, let body?) = function.kind else { return [unknown] }
            var inside = start
            for (parameter, argument) in function.parameters(given: arguments) ?? [] {
                inside.passed[parameter] = argument.map { start.part($0) }
            }
            let isCertain = fitting.count == 1 && !isReplaceable(function)
            let results = body.results.map { inside.step(to: $0, as: function.type, isCertain: isCertain) }
            return follow(results, into: function.node) ?? [unknown]
        }
        return results.isEmpty ? nil : results
    }

    private func values(of declaration: Declaration, from start: Origin) -> [Origin] {
        let type = declaration.type
        let unknown = start.step(to: MissingExprSyntax(), as: type, isCertain: false)
        var values: [Origin]
        switch declaration.kind {
        case .constant(let value?):
            values = [start.step(to: value, as: type)]
            if isLocalUsedOnce(declaration) { return values.flatMap(origins) }
        case .constant(let first), .variable(let first):
            var variable = start
            variable.slider = slider(setting: declaration)
            values = ((first.map { [$0] } ?? []) + assigned(to: declaration) + shaders(passedTo: declaration)).map {
                variable.step(to: $0, as: type, isCertain: false)
            }
        case .computed(let body):
            values = body.results.map { start.step(to: $0, as: type, isCertain: !isReplaceable(declaration)) }
        case .parameter(let fallback):
            if let argument = start.passed[declaration.node.id] {
                values = [argument.step(to: argument.expression, as: type, isCertain: start.isCertain)]
            } else {
                let possible = (fallback.map { [$0] } ?? []) + shaders(passedTo: declaration)
                values = possible.map { start.step(to: $0, as: type, isCertain: false) } + [unknown]
            }
        case .element(let sequence, let member):
            let rows = origins(of: start.part(sequence)).flatMap {
                $0.expression.as(ArrayExprSyntax.self)?.elements.map(\.expression) ?? []
            }
            values =
                rows.compactMap { row in
                    guard let member else { return row }
                    return row.as(TupleExprSyntax.self)?.elements.dropFirst(member).first?.expression
                }.map { start.step(to: $0, as: type, isCertain: false) } + [unknown]
        case .function: return []
        case .opaque: values = []
        }
        return follow(values, into: declaration.node) ?? [unknown]
    }

    private func follow(_ values: [Origin], into declaration: Syntax) -> [Origin]? {
        guard !values.isEmpty, trail.insert(declaration.id).inserted else { return nil }
        defer { trail.remove(declaration.id) }
        let found = values.flatMap(origins)
        return found.map { $0.step(to: $0.expression, as: $0.type, isCertain: found.count == 1) }
    }
}
