import Support
import SwiftSyntax

/// Follows `self`, stored properties and variables.
extension ExpressionResolver {
    /// What `self` may be. Nil if the files do not tell.
    func instances(forSelf start: Origin) -> [Origin]? {
        if let receiver = start.receiver.first { return origins(of: start.step(into: receiver)) }
        let node = start.place
        let name = node.enclosingType
        guard let type = index.declaration(ofType: name, from: node), !index.isProtocol(type) else {
            // In an extension of `View` or of a protocol, it is whatever the method is called on.
            guard
                let method = node.ancestors.first(where: { $0.kind == .functionDecl }).flatMap({
                    SwiftDeclaration.all(in: $0).first
                }),
                case let calls = callers(of: method), !calls.isEmpty
            else { return nil }
            return follow(
                entering(method, by: calls, from: start).map { $0.step(into: $0.base ?? $0.implicit("self")) },
                into: Syntax(method.node.firstToken(viewMode: .all)!))
        }
        return cases(of: name, at: type, from: start) ?? instances(of: type, named: name, from: start)
    }

    /// Each instance that the files make of a type, or nil if they make none.
    private func instances(of type: Syntax, named name: String, from start: Origin) -> [Origin]? {
        let calls = constructions(of: type)
        guard !calls.isEmpty else { return nil }
        let isMadeUnseen =
            index.isInitializerPassed(of: type.declaredTypeName ?? "")
            || index.inherits(name, fromOneOf: ["Codable", "Decodable"])
        return start.choosing(among: calls + (isMadeUnseen ? [nil] : []), at: type).flatMap { origin, call in
            call.map { entering($0, as: name, from: origin) } ?? [origin.unknown(as: name)]
        }
    }

    /// Every case of an enum, or nil for another type.
    func cases(of type: String, at point: some SyntaxProtocol, from start: Origin) -> [Origin]? {
        let name = index.type(named: type, at: point) ?? type
        let cases = index.cases(of: name, from: point)
        guard !cases.isEmpty else { return nil }
        return start.choosing(among: cases, at: point).map {
            $0.step(to: MemberAccessExprSyntax(name: .identifier($1.name)), as: name)
        }
    }

    /// The calls that make an instance of a type.
    func constructions(of type: Syntax) -> [FunctionCallExprSyntax] {
        let name = type.declaredTypeName ?? ""
        if knownInstances[name] == nil {
            let pairs = index.constructions(named: name).compactMap { call in
                let made = ownType(of: Origin(call, as: call.contextualType))
                return made.flatMap { index.declaration(ofType: $0, from: call) }.map { ($0.id, [call]) }
            }
            knownInstances[name] = Dictionary(pairs, uniquingKeysWith: +)
        }
        return knownInstances[name]?[type.id] ?? []
    }

    /// What a variable, or a constant that is set later, starts as and is changed to.
    func stored(in variable: SwiftDeclaration, initially first: ExprSyntax?, from start: Origin) -> [Origin] {
        let type = variable.type
        let changes = changes(to: variable)
        let later = changes.filter { !variable.isInstanceMember || !$0.isInInitializer }
        var start = start
        start.sliders += sliders(of: variable, depth: 0)
        if !variable.isConstant { start.isMutable = true }
        let isOpen = variable.isOpenToChange || later.contains { $0.value == nil }
        // A picker or a button may choose any case.
        if isOpen || !later.isEmpty, let name = type ?? first.flatMap({ self.type(of: Origin($0)) }),
            !variable.isOptional,
            let cases = cases(of: name, at: variable.node, from: start)
        {
            return cases
        }
        var values = first.map { [start.step(to: $0, as: type)] } ?? []
        if variable.isInstanceMember {
            values = initialValues(of: variable, or: values, by: changes.filter(\.isInInitializer), from: start)
        }
        let assigned = later.compactMap(\.value).flatMap { value -> [Origin] in
            guard !variable.isLocal else { return reaching(start.step(to: value, as: type), within: variable.block) }
            return [start.step(into: Origin(value), as: type)]
        }
        // A local constant is set once, on whichever branch is taken.
        let isSetOnce = !isOpen && (later.isEmpty || values.isEmpty && variable.isLocal)
        let all =
            values + assigned
            + (isOpen || values.isEmpty && later.isEmpty && !variable.isInstanceMember ? [start.unknown(as: type)] : [])
        return all.enumerated().compactMap { number, value in
            var origin = value.step(to: value.expression, as: value.type, isFixed: isSetOnce)
            // A variable that is read twice is taken to hold one value.
            let alternative = max(number - values.count + 1, 0)
            return isSetOnce || origin.choices.memoized(variable.node.id, make: { alternative }) == alternative
                ? origin : nil
        }
    }

    /// What each instance's initialiser gives a stored property.
    private func initialValues(
        of property: SwiftDeclaration, or defaults: [Origin], by assignments: [SourceIndex.Change], from start: Origin
    ) -> [Origin] {
        let type = property.type
        let receiver = start.receiver.first ?? start.implicit("self", at: property.node)
        let owner = property.owner
        // An instance that cannot be followed is one of those that the files make.
        let instances = origins(of: receiver.assuming(start)).flatMap { instance -> [Origin] in
            guard ownType(of: instance) == nil, let declared = index.declaration(ofType: owner, from: property.node)
            else { return [instance] }
            return self.instances(of: declared, named: owner, from: instance) ?? [instance]
        }
        return instances.flatMap { instance -> [Origin] in
            var start = start.assuming(instance)
            let usual = defaults.map { $0.assuming(instance) }
            guard let call = instance.call, let made = ownType(of: instance) else {
                let given = assignments.compactMap(\.value).map { start.step(into: Origin($0), as: type) }
                return (given + usual).map { $0.step(to: $0.expression, as: type, isFixed: false) } + [
                    start.unknown(as: type)
                ]
            }
            let initializers = index.members(named: "init", of: made, from: call)
            guard let initializer = overload(among: initializers, for: instance) else {
                if let given = index.memberwiseArgument(for: property, in: call) {
                    return [start.step(into: instance.part(given), as: type)]
                }
                let isNil = property.isOptional && !property.isConstant
                return usual.isEmpty
                    ? [isNil ? start.step(to: NilLiteralExprSyntax(), as: type) : start.unknown(as: type)] : usual
            }
            var inside = start.step(into: Origin(call))
            inside.bind(initializer.parameters(given: call.givenArguments) ?? [], from: instance)
            let given = assignments.compactMap(\.value).filter { $0.ancestors.contains(initializer.node) }
            guard given.isEmpty else {
                return given.flatMap { reaching(inside.step(to: $0, as: type), within: initializer.node) }
            }
            guard let other = initializer.delegation, !call.ancestors.contains(initializer.node) else {
                return usual.isEmpty ? [start.unknown(as: type)] : usual
            }
            start.receiver = [inside.step(to: other, as: made)]
            return follow(
                initialValues(of: property, or: defaults, by: assignments, from: start), into: initializer.node) ?? [
                    start.unknown(as: type)
                ]
        }
    }

    /// The function that takes a call's labels. Of several, one that takes a shader is for a shader.
    private func overload(among functions: [SwiftDeclaration], for call: Origin) -> SwiftDeclaration? {
        let fitting = functions.filter { $0.parameters(given: call.call!.givenArguments) != nil }
        guard fitting.count > 1, let first = call.arguments.first else { return fitting.first }
        let wanted = query { $0.makesShader(first) } ? "Shader" : type(of: first)
        return fitting.first {
            if case .function(let parameters, _) = $0.kind { parameters.first?.type.plainName == wanted } else { false }
        } ?? fitting[0]
    }

    /// Its own, and those of the views that it is handed to as a binding.
    private func sliders(of variable: SwiftDeclaration, depth: Int) -> [ExprSyntax] {
        changes(to: variable).flatMap { change -> [ExprSyntax] in
            guard change.slider == nil, depth < 4, let argument = change.target.parent?.as(LabeledExprSyntax.self),
                let label = argument.label?.name,
                let call = argument.parent?.parent?.as(FunctionCallExprSyntax.self),
                let type = ownType(of: Origin(call)),
                let binding = index.members(named: label, of: type, from: call).first
            else { return [change.slider].compactMap(\.self) }
            return sliders(of: binding, depth: depth + 1)
        }
    }

    func changes(to variable: SwiftDeclaration) -> [SourceIndex.Change] {
        let file = variable.isLocal || variable.isPrivate ? variable.node.root.id : nil
        let key: [AnyHashable] = [variable.name, file]
        if knownChanges[key] == nil {
            knownChanges[key] = [:]
            let changes = index.changes(named: variable.name, isInOneFile: file != nil)
            let pairs = changes.filter { file == nil || $0.target.root.id == file }.flatMap { change in
                query { $0.variables(changedBy: change, named: variable.name) }.map { ($0.node.id, [change]) }
            }
            knownChanges[key] = Dictionary(pairs, uniquingKeysWith: +)
        }
        return knownChanges[key]?[variable.node.id] ?? []
    }

    private func variables(changedBy change: SourceIndex.Change, named name: String) -> [SwiftDeclaration] {
        // `_amount = State(initialValue: 1)` sets `amount`.
        guard change.target.lastName?.name != "_" + name else {
            return index.members(named: name, of: change.target.enclosingType, from: change.target)
        }
        let found = declarations(of: Origin(change.target))
        let namesakes = index.membersOfAnyType(named: name)
        return found.isEmpty && change.target.base != nil && namesakes.count == 1 ? namesakes : found
    }
}
