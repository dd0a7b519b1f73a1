import ShaderIR

/// The `?:` operator. With an lvalue in both arms it is an lvalue itself.
extension Lowering {
    func conditional(_ node: Node) throws -> Evaluated {
        guard node[.valueCategory] != "prvalue" else { return .datum(try chosenValue(of: node)) }
        guard !node.isConditionalWithEffects else { return try chosenPlace(of: node) }
        let condition = try scalar(node.inner[0])
        let ifTrue = try math.predicated(on: condition) { try evaluate(node.inner[1]) }
        let ifFalse = try math.predicated(on: ~condition) { try evaluate(node.inner[2]) }
        if case (.place(let first), .place(let second)) = (ifTrue, ifFalse) {
            return .place(.choice(condition, first, second))
        }
        return .datum(try choose(condition, node.type(), for: node) { try read($0 ? ifTrue : ifFalse, for: node) })
    }

    func chosenValue(of node: Node) throws -> Datum {
        try choose(scalar(node.inner[0]), node.type(), for: node) { try value(node.inner[$0 ? 1 : 2]) }
    }

    /// Branches on the condition, and returns the value of the arm that ran.
    func choose(_ condition: Term, _ type: MetalType, for node: Node, arm: (Bool) throws -> Datum) throws -> Datum {
        let result = try memory.allocate(type, for: node)
        try condition.branch { try memory.store(arm($0), in: result, for: node) }
        return try memory.load(result, for: node)
    }

    /// Runs only the arm that the condition picks, and passes out its address.
    private func chosenPlace(of node: Node) throws -> Evaluated {
        let condition = try scalar(node.inner[0])
        // Holds what has no address, or is a temporary that would end with its arm.
        let copy = try memory.allocate(node.type(), for: node)
        let copyAddress = Datum.pointer(try address(of: copy, for: node))
        let watermark = memory.watermark
        var isAddressable = true

        func lower(arm: Node) throws -> Datum {
            let evaluated = try evaluate(arm)
            guard case .place(let place) = evaluated, let pointer = try? address(of: place, for: arm) else {
                isAddressable = false
                try memory.store(read(evaluated, for: arm), in: copy, for: arm)
                return copyAddress
            }
            let temporaries = pointer.targets.sorted().filter {
                $0 > watermark && !memory.storage(withID: $0).isGlobal
            }
            guard !temporaries.isEmpty else { return .pointer(pointer) }
            try memory.store(memory.load(place, for: arm), in: copy, for: arm)
            let isTemporary = temporaries.reduce(math.constant(0, as: .bool)) { $0 | pointer.target.equals($1) }
            return .select(isTemporary, copyAddress, .pointer(pointer))
        }

        let chosen = try choose(condition, .pointer(node.type()), for: node) { try lower(arm: node.inner[$0 ? 1 : 2]) }
        let place = try dereference(chosen, as: node.type(), for: node)
        return isAddressable ? .place(place) : .datum(try memory.load(place, for: node))
    }
}

extension Node {
    /// Whether this is a `?:` with an arm that must not run unless it is chosen.
    var isConditionalWithEffects: Bool {
        kind == "ConditionalOperator" && inner.dropFirst().contains { $0.contains(where: \.mayHaveEffects) }
    }

    var mayHaveEffects: Bool {
        if kind.hasSuffix("CallExpr") { return Callee(self).declaration != nil || Callee(self).name != "operator[]" }
        let kinds = ["CompoundAssignOperator", "CXXConstructExpr", "CXXTemporaryObjectExpr", "UserDefinedLiteral"]
        return kinds.contains(kind) || kind.hasPrefix("CXXDefault") || ["=", "++", "--"].contains(self[.opcode])
    }
}
