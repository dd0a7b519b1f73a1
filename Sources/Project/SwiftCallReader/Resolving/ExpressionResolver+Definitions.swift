import SwiftSyntax

extension ExpressionResolver {
    /// The origins of a name's value or a call's result, or nil if the files do not define it.
    func definitions(of start: Origin) -> [Origin]? {
        if start.expression.isSelf { return instances(forSelf: start) }
        if let call = start.call {
            let callee = start.step(to: call.calledExpression, as: start.type)
            return results(of: targets(of: callee), given: call.givenArguments, from: start)
                ?? results(ofClosureCalledBy: start)
        }
        if let call = start.expression.as(SubscriptCallExprSyntax.self) {
            let subscripts = targets(named: "subscript", of: start.part(call.calledExpression), from: start)
            return results(of: subscripts, given: call.arguments.given, from: start)
        }
        let found = targets(of: start)
        if found.isEmpty { return tupleMember(start)?.flatMap(origins) ?? dynamicMember(start) }
        let defined = found.compactMap { values(of: $0.declaration, from: $0.context) }
        return defined.isEmpty ? nil : Array(defined.joined())
    }

    private func results(ofClosureCalledBy start: Origin) -> [Origin]? {
        let callee = start.part(start.call!.calledExpression)
        // A modifier of SwiftUI's is no closure, and following it would follow its whole chain.
        guard callee.base == nil || !declarations(of: callee).isEmpty || tupleMember(callee) != nil else { return nil }
        let callees = origins(of: callee).filter { identity(of: $0) != .absent }
        func isNamedFunction(_ value: Origin) -> Bool {
            value.call == nil && value.expression.id != callee.expression.id
                && declarations(of: value).contains(where: \.isFunction)
        }
        guard callees.contains(where: { $0.expression.is(ClosureExprSyntax.self) || isNamedFunction($0) }) else {
            return nil
        }
        return callees.flatMap { callee -> [Origin] in
            let unknown = start.assuming(callee).unknown(as: start.type)
            guard let closure = callee.expression.as(ClosureExprSyntax.self) else {
                // A function that is passed as a value loses its labels.
                return targets(of: start.assuming(callee).step(into: callee)).flatMap { function, context -> [Origin] in
                    guard case .function(let parameters, let body?) = function.kind,
                        parameters.count == start.arguments.count
                    else { return [unknown] }
                    var inside = context
                    inside.bind(zip(parameters, start.arguments).map { ($0.id, $1.expression) }, from: start)
                    return follow(results(in: body, as: function.type, from: inside), into: function.node) ?? [unknown]
                } + (isNamedFunction(callee) ? [] : [unknown])
            }
            var inside = start.assuming(callee).step(into: callee)
            for (position, argument) in start.arguments.enumerated() {
                for use in closure.declarations(ofParameterAt: position) { inside.passed[use.id] = argument }
            }
            return follow(results(in: closure.statements, as: start.type, from: inside), into: Syntax(closure)) ?? [
                unknown
            ]
        }
    }

    /// The member that `tuple.0` or `tuple.label` reads. Nil unless the base is written as a tuple somewhere.
    func tupleMember(_ start: Origin) -> [Origin]? {
        guard let base = start.base, let name = start.name, Int(name) != nil || index.mayHave(name, as: .tupleLabel)
        else {
            return nil
        }
        let members = origins(of: base).map { tuple -> Origin in
            let elements = tuple.expression.as(TupleExprSyntax.self)?.elements
            let member = elements?[label: name] ?? Int(name).flatMap { elements?.dropFirst($0).first?.expression }
            return member.map { start.assuming(tuple).step(into: tuple.part($0)) }
                ?? start.assuming(tuple).unknown(as: nil)
        }
        return members.allSatisfy(\.isUnknown) ? nil : members
    }

    /// `Wrapper.name` is `Wrapper[dynamicMember: "name"]`.
    private func dynamicMember(_ start: Origin) -> [Origin]? {
        guard let base = start.base, let name = start.name, name != "init", name != "self" else { return nil }
        let argument = GivenArgument(label: "dynamicMember", value: ExprSyntax(StringLiteralExprSyntax(text: name)))
        return results(of: targets(named: "subscript", of: base, from: start), given: [argument], from: start)
    }

    private func results(of functions: [Target], given arguments: [GivenArgument], from start: Origin) -> [Origin]? {
        // A factory often shares its name with the Metal function that it calls, so it is assumed not to be recursive.
        let candidates = functions.filter { function, _ in
            function.parameters(given: arguments) != nil && !start.expression.ancestors.contains(function.node)
        }
        guard !candidates.isEmpty else { return nil }
        let isOverloaded =
            Set(candidates.map(\.declaration.node.id)).count > Set(candidates.map(\.context.choices)).count
        return candidates.flatMap { function, context -> [Origin] in
            let unknown = context.unknown(as: function.type)
            guard case .function(_, let body?) = function.kind else { return [unknown] }
            var inside = context.step(to: context.expression, as: nil, isFixed: !isOverloaded)
            inside.bind(function.parameters(given: arguments) ?? [], from: start)
            return follow(results(in: body, as: function.type, from: inside), into: function.node) ?? [unknown]
        }
    }

    private func results(in body: CodeBlockItemListSyntax, as type: String?, from start: Origin) -> [Origin] {
        let results = body.results
        guard !results.isEmpty else { return [start.unknown(as: type)] }
        return branches(results, within: Syntax(body), from: start.step(to: start.expression, as: type))
    }

    /// Nil for what is its own origin, as a function or an enum's case is.
    private func values(of declaration: SwiftDeclaration, from start: Origin) -> [Origin]? {
        let type = declaration.type
        let unknown = start.unknown(as: type)
        if let argument = start.passed[declaration.node.id] { return origins(of: start.step(into: argument, as: type)) }
        func values() -> [Origin] {
            switch declaration.kind {
            case .constant(let value?): [start.step(to: value, as: type)]
            case .constant(let first), .variable(let first): stored(in: declaration, initially: first, from: start)
            case .computed(let body): results(in: body, as: type, from: start)
            case .parameter(let fallback): arguments(for: declaration, or: fallback, from: start)
            case .closureParameter(let closure, let position):
                arguments(forParameterAt: position, of: closure, from: start)
            case .element(let sequence, let member): elements(of: start.part(sequence), member: member, for: start)
            case .function, .enumCase, .opaque: [unknown]
            }
        }
        switch declaration.kind {
        case .function, .enumCase: return nil
        case .variable where growingArray(start) != nil: return nil
        default: return follow(values(), into: declaration.node) ?? [unknown]
        }
    }
}

extension Origin {
    /// Gives parameters their arguments, which are written where `caller` is.
    mutating func bind(_ arguments: [(SyntaxIdentifier, ExprSyntax?)], from caller: Origin) {
        for (parameter, argument) in arguments { passed[parameter] = argument.map { caller.part($0) } }
    }
}
