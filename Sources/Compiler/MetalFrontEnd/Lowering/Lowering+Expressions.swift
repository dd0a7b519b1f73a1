import ShaderIR
import Support

/// The result of an expression: an lvalue, or an rvalue, which gets a place only when it needs one.
enum Evaluated {
    case place(Place)
    case datum(Datum)

    static func term(_ term: Term) -> Evaluated { .datum(.scalar(term)) }
}

extension Lowering {
    func value(_ expression: Node) throws -> Datum {
        if expression.bare.isConditionalWithEffects { return try chosenValue(of: expression.bare) }
        return try read(evaluate(expression), for: expression)
    }

    func scalar(_ expression: Node) throws -> Term {
        guard case .scalar(let term) = try value(expression) else { throw expression.unsupported("this as a number") }
        return term
    }

    func read(_ evaluated: Evaluated, for node: Node) throws -> Datum {
        switch evaluated {
        case .place(let place): try memory.load(place, for: node)
        case .datum(let datum): datum
        }
    }

    /// The place that a reference to the expression would bind to.
    func place(_ expression: Node) throws -> Place {
        // In Metal a component is no object, so a const reference to one refers to a copy.
        if expression.isConst, expression.bare.isVectorElement {
            return try memory.temporary(value(expression), of: expression.type(), for: expression)
        }
        switch try evaluate(expression) {
        case .place(let place): return place
        case .datum(let datum):
            guard !expression.isLValue || expression.isConst else {
                throw expression.unsupported("a change to this expression")
            }
            return try memory.temporary(datum, of: expression.type(), for: expression)
        }
    }

    func evaluate(_ node: Node) throws -> Evaluated {
        expressionCount += 1
        guard expressionCount + builder.valueCount < Self.sizeLimit else {
            let effect = frames.dropFirst().first?.function ?? node
            throw effect.error("with its calls inlined, this shader has more than \(Self.sizeLimit) operations")
        }
        let outerPlace = builder.place
        builder.place = node.place ?? outerPlace
        defer { builder.place = outerPlace }
        switch node.kind {
        case "ConstantExpr" where node[.value] != nil && node.type().component?.isFloating == false, "IntegerLiteral",
            "CharacterLiteral", "CXXBoolLiteralExpr", "FloatingLiteral":
            return .term(try literal(node))
        case "ParenExpr", "ConstantExpr", "ExprWithCleanups", "MaterializeTemporaryExpr", "CXXBindTemporaryExpr",
            "SubstNonTypeTemplateParmExpr", "CompoundLiteralExpr":
            return try evaluate(node.inner[node.inner.count - 1])
        case "UserDefinedLiteral" where Callee(node).declaration == nil:
            return .term(try scalar(node.inner[1]).converted(to: .half))
        case "CXXNullPtrLiteralExpr", "GNUNullExpr": return .datum(.pointer(nullPointer))
        case "UnaryExprOrTypeTraitExpr": return .term(try sizeOrAlignment(node))
        case "DeclRefExpr": return try reference(to: node.object(.referencedDecl)?.id, from: node)
        case "CXXThisExpr":
            guard let this = frame.this else { throw node.unsupported("'this' here") }
            return .datum(.pointer(try address(of: this, for: node)))
        case "MemberExpr": return try member(node)
        case "ArraySubscriptExpr": return try subscripted(node)
        case "UnaryOperator": return try unary(node)
        case "BinaryOperator": return try binary(node)
        case "CompoundAssignOperator": return try compoundAssignment(node)
        case "ConditionalOperator": return try conditional(node)
        case "CallExpr", "CXXMemberCallExpr", "CXXOperatorCallExpr", "UserDefinedLiteral": return try call(node)
        case "CXXStdInitializerListExpr": return .datum(try initializerList(of: node.inner[0]))
        // The copy of a whole array, for a structured binding or a capture.
        case "ArrayInitLoopExpr"
        where !node.inner[1].contains { $0.kind == "CXXConstructExpr" && $0.constructor?.isTrivialCopy == false }:
            return .datum(try value(node.inner[0].inner[0]))
        case "SizeOfPackExpr": return .term(try packSize(node))
        case "LambdaExpr": return .datum(try closure(node))
        case "CXXConstructExpr", "CXXTemporaryObjectExpr", "InitListExpr", "ImplicitValueInitExpr",
            "CXXScalarValueInitExpr":
            return try construct(node)
        default:
            guard node[.castKind] != nil else { throw node.unsupported("this kind of code (clang's \(node.kind))") }
            return try cast(node)
        }
    }

    private func literal(_ node: Node) throws -> Term {
        let text = node[.value] ?? ""
        guard let kind = node.type().component else { throw node.unsupported(type: node.spelling(.type)) }
        if kind.isFloating, let number = Float(text) { return math.constant(number).converted(to: kind) }
        guard let number = Int(clangValue: text) else { throw node.unsupported("the literal \(text)") }
        return math.constant(number, as: kind)
    }

    /// The start and the end of the array behind a list in braces.
    private func initializerList(of array: Node) throws -> Datum {
        let start = try address(
            of: memory.part(0, of: object(evaluate(array), of: array.type(), for: array)), for: array)
        let count = math.constant(array.type().parts?.count ?? 0)
        return .parts([.pointer(start), .pointer(try advance(start, by: count, pointee: nil, for: array))])
    }

    /// `sizeof...`, whose value is not in the dump. It is the length of the pack of that name, in the instance that is being
    /// lowered.
    private func packSize(_ node: Node) throws -> Term {
        for frame in frames.reversed() {
            if let count = node.unit.packSize(named: node.name, in: frame.function) {
                return math.constant(count, as: .ulong)
            }
        }
        throw node.unsupported("'sizeof...' here")
    }

    /// `sizeof` and `alignof`.
    private func sizeOrAlignment(_ node: Node) throws -> Term {
        let written = node.object(.argType)
        let type = (written == nil ? node.inner[0].type() : node.type(.argType)).withoutReference
        try type.requireLayout(at: node)
        if node.name == "sizeof" { return math.constant(type.layout.size, as: .ulong) }
        // A variable or an alias may have an alignment that its type does not.
        guard node.name.hasSuffix("alignof"), written != nil, !node.unit.usesAlignedAlias(node, in: .argType) else {
            throw node.unsupported("this use of '\(node.name)'")
        }
        return math.constant(type.layout.alignment, as: .ulong)
    }

    private func reference(to id: String?, from node: Node) throws -> Evaluated {
        if let captured = id.flatMap({ frame.captures[$0] }) { return .place(try alive(captured, usedAt: node)) }
        guard let declaration = node.unit.declaration(id) else {
            // The dump has no declaration for a capture with an initialiser.
            let captured = node.object(.referencedDecl).flatMap { frame.captures[$0.name] }
            return try captured.map { .place(try alive($0, usedAt: node)) } ?? .term(libraryConstant(node))
        }
        if let constant = frame.constants[ObjectIdentifier(declaration)] { return .term(constant) }
        if declaration.kind == "BindingDecl", let part = declaration.inner.first { return try evaluate(part) }
        if let number = node.unit.position(of: declaration), let owner = node.unit.enumeration(of: declaration) {
            guard let kind = owner.underlyingType?.component else { throw node.unsupported("this enum") }
            return .term(math.constant(number, as: kind))
        }
        guard declaration.kind.contains("Var") || declaration.kind == "DecompositionDecl" else {
            throw node.unsupported("'\(declaration.name)' as a value")
        }
        // A lambda or a local struct may use a function's constant without capturing it, even after it has returned.
        if let place = places[ObjectIdentifier(declaration)], !declaration.isConst || memory.isAlive(place) {
            return .place(try alive(place, usedAt: node))
        }
        places[ObjectIdentifier(declaration)] = nil
        let place = try global(declaration, usedAt: node)
        places[ObjectIdentifier(declaration)] = place
        return .place(place)
    }

    private func alive(_ place: Place, usedAt use: Node) throws -> Place {
        guard memory.isAlive(place) else { throw use.error("this refers to a variable whose scope has ended") }
        return place
    }

    /// Globals are constants, so each is set up at the shader's start, if it is used at all.
    private func global(_ declaration: Node, usedAt use: Node) throws -> Place {
        let definition = try definition(of: declaration, usedAt: use)
        if let place = places[ObjectIdentifier(definition)] { return place }
        try definition.requireKnownAttributes()
        return try builder.atStart {
            if definition.isReference { return try place(definition.inner[0]) }
            let place = try memory.allocate(definition.type(), for: definition, isGlobal: true)
            places[ObjectIdentifier(definition)] = place
            let outer = (frames, math.predicates)
            defer { (frames, math.predicates) = outer }
            frames = [Frame(function: definition)]
            math.predicates = []
            try initialize(place, with: definition.inner[definition.inner.count - 1])
            return place
        }
    }

    /// What comes before the `.` or `->`.
    func base(of member: Node) throws -> Evaluated {
        let base = member.inner[0]
        guard member.flag(.isArrow) else { return try evaluate(base) }
        if base.kind == "CXXThisExpr", let this = frame.this { return .place(this) }
        return .place(try dereference(value(base), as: base.type().pointee ?? .void, for: base))
    }

    private func member(_ node: Node) throws -> Evaluated {
        let owner = try base(of: node)
        func parts(_ positions: [Int]) -> Evaluated {
            switch owner {
            case .place(let place):
                let places = positions.map { memory.part($0, of: place) }
                return .place(places.count == 1 ? places[0] : .components(places))
            case .datum(let datum):
                let parts = positions.map { datum.parts[$0] }
                return .datum(parts.count == 1 ? parts[0] : .parts(parts))
            }
        }
        if let swizzle = Swizzle(node) { return parts(swizzle.indices) }
        guard let declaration = node.unit.declaration(node[.referencedMemberDecl]) else {
            if node.libraryValue != nil { return .term(try libraryConstant(node)) }
            return node.name == "columns" ? owner : .place(try layerMember(node))
        }
        guard declaration.kind == "FieldDecl", let position = node.unit.position(of: declaration) else {
            return try reference(to: declaration.id, from: node)
        }
        if case .place(let place) = owner { try memory.requireStruct(declaration.scope, at: place, for: node) }
        if node.unit.isInUnion(declaration) {
            let type = node.inner[0].type()
            return .place(try memory.field(declaration, at: position, of: object(owner, of: type, for: node.inner[0])))
        }
        guard declaration.isReference else { return parts([position]) }
        return .place(try dereference(read(parts([position]), for: node), as: node.type(), for: node))
    }

    private func subscripted(_ node: Node) throws -> Evaluated {
        let (base, index) = node.subscriptParts
        if base[.castKind] == "ArrayToPointerDecay" { return try element(of: base.inner[0], at: index) }
        return .place(try dereference(.pointer(address(ofElement: node)), as: node.type(), for: node))
    }

    func address(ofElement node: Node) throws -> Pointer {
        let (base, index) = node.subscriptParts
        return try advance(pointer(value(base), for: base), by: scalar(index), pointee: node.type(), for: node)
    }

    /// Indexes an array, a vector or a matrix.
    func element(of whole: Node, at index: Node) throws -> Evaluated {
        let type = whole.type()
        guard let count = type.parts?.count, count > 0 else {
            throw whole.unsupported("an index into an array of unknown length")
        }
        let place = try object(evaluate(whole), of: type, for: whole)
        let position = try scalar(index)
        math.checkIndex(position, among: math.constant(count))
        return .place(memory.element(position, of: place, count: count))
    }

    /// Gives a temporary a place, so that it can be indexed or have a method called on it.
    func object(_ evaluated: Evaluated, of type: MetalType, for node: Node) throws -> Place {
        switch evaluated {
        case .place(let place): place
        case .datum(let datum) where node.isLValue && !node.isConst:
            try memory.readOnlyCopy(of: datum, type: type, for: node)
        case .datum(let datum): try memory.temporary(datum, of: type, for: node)
        }
    }
}

extension Node {
    /// The two sides of a subscript, which C allows in either order.
    fileprivate var subscriptParts: (base: Node, index: Node) {
        inner[0].type().pointee != nil ? (inner[0], inner[1]) : (inner[1], inner[0])
    }
}
