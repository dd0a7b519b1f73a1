extension Lowering {
    /// Lowers an expression that makes a new object.
    func construct(_ node: Node) throws -> Evaluated {
        let type = node.type()
        if node.kind == "InitListExpr", node.isLValue { return try evaluate(node.inner[0]) }
        if node.kind.hasPrefix("CXX"), !node.inner.isEmpty, let datum = try constructLibraryValue(node, of: type) {
            return .datum(datum)
        }
        let place = try memory.allocate(type, for: node)
        try fill(place, by: node)
        return .datum(try memory.load(place, for: node))
    }

    /// Initialises a newly allocated place, which must still hold zeros.
    func initialize(_ place: Place, with expression: Node) throws {
        switch expression.kind {
        // An object is made in its final place, since its constructor may keep its address.
        case "ExprWithCleanups", "ParenExpr", "CXXBindTemporaryExpr",
            _ where ["ConstructorConversion", "NoOp"].contains(expression[.castKind]):
            try initialize(place, with: expression.inner[0])
        case "InitListExpr", "ImplicitValueInitExpr": try fill(place, by: expression)
        case "CXXConstructExpr" where expression.inner.isEmpty || expression.constructor != nil,
            "CXXTemporaryObjectExpr" where expression.constructor != nil:
            try fill(place, by: expression)
        default: try memory.store(value(expression), in: place, for: expression)
        }
    }

    /// Lowers one item of a constructor's member initialiser list.
    func lowerInitializer(_ initializer: Node) throws {
        guard let this = frame.this else { return }
        guard let field = initializer.unit.declaration(initializer.object(.anyInit)?.id) else {
            return try initialize(this, with: initializer.inner[0])
        }
        guard field.scope === frame.function.scope else {
            throw initializer.inner[0].unsupported("an initialiser for a member of an unnamed struct")
        }
        try initialize(field, of: this, with: initializer.inner[0])
    }

    private func fill(_ place: Place, by node: Node) throws {
        if case .record(let record) = node.type() {
            try memory.requireStruct(record.node.unit.innerScope(of: record.node), at: place, for: node)
        }
        switch (node.kind, node.type()) {
        case ("ImplicitValueInitExpr", _), ("CXXScalarValueInitExpr", _): break
        case ("InitListExpr", let type):
            // A scalar in braces, a copy in braces, or the array within a `metal::array`.
            if node.inner.count == 1, node.inner[0].type() == type { return try initialize(place, with: node.inner[0]) }
            if case .record(let record) = type {
                let member = node.unit.declaration(node.object(.field)?.id)
                for (field, given) in zip(member.map { [$0] } ?? record.node.fields, node.inner) {
                    try initialize(field, of: place, with: given)
                }
            } else if case .array(_, let count) = type {
                for position in 0..<count {
                    let given = position < node.inner.count ? node.inner[position] : node.filler
                    try given.map { try initialize(memory.part(position, of: place), with: $0) }
                }
            } else if !node.inner.isEmpty {
                throw node.unsupported("this list of initial values")
            }
        case (_, let type): try lowerConstructor(node, on: place, of: type)
        }
    }

    private func initialize(_ field: Node, of owner: Place, with given: Node) throws {
        guard let position = field.unit.position(of: field) else {
            throw given.unsupported("this member's initialiser")
        }
        let target = try memory.field(field, at: position, of: owner)
        if given.kind == "CXXDefaultInitExpr", let fallback = given.inner.first ?? field.inner.first {
            let outer = frame.this
            frame.this = owner
            defer { frame.this = outer }
            return try initialize(field, of: owner, with: fallback)
        }
        guard field.isReference else { return try initialize(target, with: given) }
        try memory.store(.pointer(address(of: place(given), for: given)), in: target, for: given)
    }

    private func lowerConstructor(_ node: Node, on place: Place, of type: MetalType) throws {
        switch type {
        case .array(let element, let count):
            for position in 0..<count { try lowerConstructor(node, on: memory.part(position, of: place), of: element) }
        case .record:
            guard let constructor = node.constructor else { throw node.unsupported("this constructor") }
            if node.inner.count == 1, constructor.isTrivialCopy {
                return try memory.store(value(node.inner[0]), in: place, for: node)
            }
            // The compiler gives a constructor no body if it has nothing to do.
            if constructor[.explicitlyDefaulted] != nil, node.unit.definition(of: constructor) == nil { return }
            let arguments = try bind(node.inner, declaration: constructor)
            _ = try inline(
                definition(of: constructor, usedAt: node), arguments: arguments, this: place, returning: .void,
                call: node)
        default: break
        }
    }
}
