import ShaderIR

extension Lowering {
    func definition(of declaration: Node, usedAt use: Node) throws -> Node {
        if let linker { return try linker.definition(of: declaration, usedAt: use) }
        guard let own = declaration.unit.definition(of: declaration) else {
            throw use.unsupported("'\(declaration.name)' here")
        }
        return own
    }

    func call(_ node: Node) throws -> Evaluated {
        let callee = Callee(node)
        guard callee.isDirect else { throw node.unsupported("a call through a function pointer") }
        var arguments = Array(node.inner.dropFirst())
        guard let chosen = callee.declaration else {
            return try callLibrary(callee, arguments: arguments, for: node)
        }
        let declaration = try overload(of: chosen, for: node)
        let hasReceiver = node.kind == "CXXOperatorCallExpr" && declaration.isMethod
        if callee.symbol == "=", declaration.isTrivialCopy, hasReceiver {
            return try assign(arguments[1], to: arguments[0], for: node) { _, new in new }
        }
        let function = try definition(of: declaration, usedAt: node)
        let receiver = hasReceiver ? arguments.removeFirst() : nil
        // An assignment's right side is evaluated before its left.
        let boundEarly = callee.isAssignment && hasReceiver ? try bind(arguments, declaration: declaration) : nil
        var this: Place?
        if let receiver {
            this = try object(evaluate(receiver), of: receiver.type(), for: receiver)
        } else if let member = callee.member {
            this = try object(base(of: member), of: member.inner[0].type(), for: member)
        }
        let returned: MetalType = node[.valueCategory] == "prvalue" ? node.type() : .reference(node.type())
        var captures: [String: Place] = [:]
        let owner = (receiver ?? callee.member?.inner[0])?.type()
        if let closure = this, (owner?.pointee ?? owner) == .closure {
            captures = try self.captures(ofClosureAt: closure, for: node)
            this = captures[Capture.thisKey]
        }
        let bound = try boundEarly ?? bind(arguments, declaration: declaration)
        return try inline(function, arguments: bound, this: this, captures: captures, returning: returned, call: node)
    }

    /// The function that Metal calls where clang, which sees no address spaces, chose `function`.
    private func overload(of function: Node, for call: Node) throws -> Node {
        let chosen = call.unit.overloads.choose(function, for: call, this: frame.function.thisSpace)
        // Clang gives no body to an instance of a function template that it never chose.
        guard chosen === function || !chosen.isInstance || call.unit.definition(of: chosen) != nil else {
            throw call.unsupported("function templates that differ only in address space; rename one")
        }
        return chosen
    }

    /// The scalar parameters that a function never changes, and that this call gives constants.
    private func constants(of function: Node, among arguments: [Place]) -> [ObjectIdentifier: Term] {
        var constants: [ObjectIdentifier: Term] = [:]
        for (parameter, place) in zip(function.parameters, arguments) where !parameter.isReference {
            func isUse(_ node: Node) -> Bool { node.object(.referencedDecl)?.id == parameter.id }
            let isChanged = function.contains { $0[.castKind] != "LValueToRValue" && $0.inner.contains(where: isUse) }
            if case .local(let storage, _) = place, !isChanged {
                constants[ObjectIdentifier(parameter)] = storage.lastConstant
            }
        }
        return constants
    }

    /// Evaluates a call's arguments from left to right, and returns the places of its parameters.
    func bind(_ arguments: [Node], declaration: Node) throws -> [Place] {
        let parameters = declaration.parameters
        guard parameters.count == arguments.count else {
            throw declaration.unsupported("a function with a variable number of arguments")
        }
        return try zip(parameters, arguments).map { parameter, argument in
            let defaultValue = argument.inner.first ?? parameter.inner.first ?? argument
            let given = argument.kind == "CXXDefaultArgExpr" ? defaultValue : argument
            if parameter.isReference { return try place(given) }
            let place = try memory.allocate(given.type(), for: given)
            try initialize(place, with: given)
            return place
        }
    }

    func inline(
        _ function: Node, arguments: [Place], this: Place? = nil, captures: [String: Place] = [:],
        returning type: MetalType, call: Node
    ) throws -> Evaluated {
        try function.requireKnownAttributes()
        // A `constexpr` function of constants comes to an end as it is inlined.
        let mayRecurse =
            function.flag(.constexpr) && function.contains { $0.object(.referencedDecl)?.name == function.name }
        let constants = mayRecurse ? constants(of: function, among: arguments) : [:]
        let depth = frames.count { $0.function === function }
        guard depth == 0 || !constants.isEmpty && depth < Self.recursionLimit else {
            throw call.error("'\(function.name)' calls itself, and StitchFX cannot run recursion")
        }
        let outerPlaces = depth == 0 ? [:] : places
        defer { places.merge(outerPlaces) { $1 } }
        if type != .void, function.body?.contains(where: { $0.kind == "ReturnStmt" }) == false {
            throw function.error("'\(function.name)' does not return a value")
        }
        for (parameter, place) in zip(function.parameters, arguments) {
            try parameter.requireKnownAttributes()
            places[ObjectIdentifier(parameter)] = place
            try trace(parameter, in: place)
        }
        let result = try memory.allocate(type, for: call)
        frames.append(Frame(function: function, this: this, captures: captures, constants: constants, result: result))
        let outerAllowsContraction = math.allowsContraction
        math.allowsContraction = !function.unit.forbidsContraction
        defer {
            frames.removeLast()
            math.allowsContraction = outerAllowsContraction
        }
        try builder.scope(callee: mayRecurse ? nil : ObjectIdentifier(function)) { label in
            frame.returnLabel = label
            for initializer in function.inner where initializer.kind == "CXXCtorInitializer" {
                try lowerInitializer(initializer)
            }
            try function.body.map(lower)
            return []
        }
        builder.place = call.place
        let datum = try memory.load(result, for: call)
        guard case .reference(let referent) = type else { return .datum(datum) }
        return .place(try dereference(datum, as: referent, for: call))
    }
}

extension Node {
    /// Whether this constructor or `operator=` is defaulted, and calls none of the user's for a field.
    var isTrivialCopy: Bool {
        self[.explicitlyDefaulted] != nil
            && !contains { inner in
                if inner.kind == "CXXMemberCallExpr" { return Callee(inner).declaration?.isTrivialCopy == false }
                return inner.kind == "CXXConstructExpr" && inner.constructor?.isTrivialCopy == false
            }
    }

    /// The user's constructor that this expression runs. The dump names it by its type alone.
    var constructor: Node? {
        var constructed = type()
        while case .array(let element, _) = constructed { constructed = element }
        guard case .record(let record) = constructed else { return nil }
        func signature(_ text: String) -> Substring { text[...(text.lastIndex(of: ")") ?? text.startIndex)] }
        let wanted = signature(spelling(.ctorType))
        let members = record.node.inner.flatMap { $0.kind == "FunctionTemplateDecl" ? $0.inner.reversed() : [$0] }
        return members.first { member in
            member.kind == "CXXConstructorDecl"
                && [member, unit.definition(of: member)].contains { $0.map { signature($0.spelling(.type)) } == wanted }
        }
    }
}
