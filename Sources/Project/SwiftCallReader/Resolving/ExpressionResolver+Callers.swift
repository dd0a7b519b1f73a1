import SwiftSyntax

/// Follows a parameter back to what its function's callers pass.
extension ExpressionResolver {
    /// The type that stands for a `Canvas`'s size, which no type of Swift's can be called.
    static let canvasSize = "#size"

    func arguments(for parameter: SwiftDeclaration, or fallback: ExprSyntax?, from start: Origin) -> [Origin] {
        let type = parameter.type
        let owner = parameter.node.ancestors.first {
            [.functionDecl, .initializerDecl, .subscriptDecl].contains($0.kind)
        }
        guard let function = owner.flatMap({ SwiftDeclaration.all(in: $0).first }),
            case let calls = callers(of: function), !calls.isEmpty
        else {
            return (fallback.map { [start.step(to: $0, as: type, isFixed: false)] } ?? []) + [start.unknown(as: type)]
        }
        return entering(function, by: calls, from: start).map { caller in
            let given = function.parameters(given: caller.call!.givenArguments)?.first { $0.0 == parameter.node.id }?.1
            return given.map { caller.step(to: $0, as: type) } ?? caller.unknown(as: type)
        }
    }

    /// Each call of a function that can be reached, as the origin of what it passes.
    func entering(_ function: SwiftDeclaration, by calls: [FunctionCallExprSyntax], from start: Origin) -> [Origin] {
        start.choosing(among: calls, at: function.node).flatMap { entering($1, from: $0) }
    }

    func entering(_ call: FunctionCallExprSyntax, as type: String? = nil, from start: Origin) -> [Origin] {
        let caller = start.step(into: Origin(call), as: type)
        let point = call.calledExpression.id
        guard decidesAtCallers, resolving.insert(point).inserted else { return [caller] }
        defer { resolving.remove(point) }
        return outcomes(ofReaching: caller, within: nil).filter { $0.truth != false }.map { truth, origin in
            var reached = caller.assuming(origin)
            if truth == nil { reached.choices[point] = Origin.undecided }
            return reached
        }
    }

    /// What SwiftUI or the standard library passes to a closure.
    func arguments(forParameterAt position: Int, of closure: ClosureExprSyntax, from start: Origin) -> [Origin] {
        let holder = closure.ancestors.prefix(3).first { $0.kind != .labeledExpr && $0.kind != .labeledExprList }
        guard let call = holder?.as(FunctionCallExprSyntax.self), case let outer = start.part(call) else {
            return [start.unknown(as: nil)]
        }
        switch (call.name, position) {
        case ("TimelineView", 0): return [start.unknown(as: "TimelineView.Context")]
        case ("GeometryReader", 0), ("visualEffect", 1), ("onGeometryChange", 0):
            return [start.unknown(as: "GeometryProxy")]
        case ("Canvas", 1): return [start.unknown(as: Self.canvasSize)]
        case ("visualEffect", 0), ("keyframeAnimator", 0), ("phaseAnimator", 0), ("scrollTransition", 0):
            return [start.step(into: outer.base ?? outer.implicit("self"))]
        case ("ForEach", 0) where !outer.arguments.isEmpty, ("List", 0) where !outer.arguments.isEmpty:
            return elements(of: outer.arguments[0], member: nil, for: start)
        case ("map", 0), ("compactMap", 0), ("flatMap", 0), ("forEach", 0):
            return outer.base.map { elements(of: $0, member: nil, for: start) } ?? [start.unknown(as: nil)]
        default: return arguments(forParameterAt: position, of: closure, givenTo: outer, from: start)
        }
    }

    /// What a function of the user's passes to the closure that it is given.
    private func arguments(
        forParameterAt position: Int, of closure: ClosureExprSyntax, givenTo call: Origin, from start: Origin
    ) -> [Origin] {
        let passed = functions(calledBy: call.call!).flatMap { function -> [Origin] in
            let given = function.parameters(given: call.call!.givenArguments) ?? []
            guard case .function(let parameters, let body?) = function.kind,
                let taker = parameters.first(where: { parameter in
                    given.contains { $0 == parameter.id && $1?.id == closure.id }
                })
            else { return [] }
            var inside = call
            inside.receiver = [call.base ?? call.implicit("self")]
            inside.bind(given, from: call)
            let calls = index.calls(named: (taker.secondName ?? taker.firstName).name, isInOneFile: true).filter {
                $0.ancestors.contains(Syntax(body))
            }
            return calls.compactMap { inside.part($0).arguments.dropFirst(position).first.map { start.step(into: $0) } }
        }
        return passed.isEmpty ? [start.unknown(as: nil)] : passed
    }

    func callers(of function: SwiftDeclaration) -> [FunctionCallExprSyntax] {
        if function.name == "init" {
            let all =
                index.declaration(ofType: function.owner, from: function.node).map(constructions) ?? []
            return all.filter {
                function.parameters(given: $0.givenArguments) != nil && !$0.ancestors.contains(function.node)
            }
        }
        if knownCallers[function.name] == nil {
            knownCallers[function.name] = [:]
            let pairs = index.calls(named: function.name).flatMap { call in
                query { $0.functions(calledBy: call) }.map { ($0.node.id, [call]) }
            }
            knownCallers[function.name] = Dictionary(pairs, uniquingKeysWith: +)
        }
        let requirements = index.requirements(metBy: function).flatMap {
            knownCallers[function.name]?[$0.node.id] ?? []
        }
        return (knownCallers[function.name]?[function.node.id] ?? []) + requirements
    }

    /// Where the receiver's type is unknown, as after a modifier, a function that extends another module's type is
    /// taken to be meant, and so is the only one of its name.
    func functions(calledBy call: FunctionCallExprSyntax) -> [SwiftDeclaration] {
        let callee = Origin(call.calledExpression)
        var found = declarations(of: callee)
        if found.isEmpty, callee.base.flatMap({ type(namedBy: $0.expression) }) == nil {
            let namesakes = index.membersOfAnyType(named: call.name ?? "")
            let isKnown = callee.base.flatMap(type(of:)).flatMap { index.declaration(ofType: $0, from: call) } != nil
            let isOnly = namesakes.count == 1 && !isKnown && callee.expression.is(MemberAccessExprSyntax.self)
            found = (isOnly ? namesakes : index.extensionMembers(named: call.name ?? "")).filter {
                index.isVisible($0, from: call) && $0.isStatic == callee.expression.isImplicitMember
            }
        }
        return found.filter { $0.parameters(given: call.givenArguments) != nil && !call.ancestors.contains($0.node) }
    }
}
