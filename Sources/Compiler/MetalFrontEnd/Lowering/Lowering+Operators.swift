import ShaderIR

/// The built-in operators. Those of vectors and matrices are the library's.
extension Lowering {
    func cast(_ node: Node) throws -> Evaluated {
        let operand = node.inner[0]
        switch node[.castKind] {
        case "NoOp", "ConstructorConversion", "UserDefinedConversion": return try evaluate(operand)
        case "LValueToRValue": return .datum(try value(operand))
        case "ToVoid":
            _ = try evaluate(operand)
            return .datum(.nothing)
        case "IntegralCast", "IntegralToFloating", "FloatingToIntegral", "FloatingCast", "IntegralToBoolean",
            "FloatingToBoolean":
            guard let kind = node.type().component else {
                throw node.unsupported("a cast to '\(node.spelling(.type))'")
            }
            return .term(try scalar(operand).converted(to: kind))
        case "ArrayToPointerDecay":
            let array = try object(evaluate(operand), of: operand.type(), for: operand)
            return .datum(.pointer(try address(of: memory.part(0, of: array), for: node)))
        case "NullToPointer": return .datum(.pointer(nullPointer))
        case "PointerToBoolean": return .term(try pointer(value(operand), for: node).target.differs(from: 0))
        case "BitCast": return .datum(.pointer(try inBytes(pointer(value(operand), for: node), for: node)))
        case "LValueBitCast":
            try node.type().requireLayout(at: node)
            return .place(try memory.reinterpreted(place(operand), as: node.type(), for: node))
        default: throw node.unsupported("this cast (clang's \(node[.castKind] ?? ""))")
        }
    }

    func unary(_ node: Node) throws -> Evaluated {
        let symbol = node[.opcode] ?? ""
        let operand = node.inner[0]
        switch symbol {
        // The element is not evaluated, since a pointer may point just past an array's end.
        case "&" where operand.unwrapped.kind == "ArraySubscriptExpr":
            return .datum(.pointer(try address(ofElement: operand.unwrapped)))
        case "&": return .datum(.pointer(try address(of: place(operand), for: node)))
        case "*": return .place(try dereference(value(operand), as: node.type(), for: node))
        case "++", "--": return try step(symbol, operand, isPostfix: node.flag(.isPostfix), for: node)
        default: return .datum(try unary(symbol, value(operand), for: node))
        }
    }

    func unary(_ symbol: String, _ operand: Datum, for node: Node) throws -> Datum {
        try operand.map { term in
            guard let result = math.unary(symbol, term) else { throw node.unsupported("the operator '\(symbol)'") }
            return result
        }
    }

    /// `++` or `--`.
    func step(_ symbol: String, _ operand: Node, isPostfix: Bool, for node: Node) throws -> Evaluated {
        let target = try place(operand)
        let old = try memory.load(target, for: node)
        let new =
            try operand.type().pointee.map {
                try pointerOperation(String(symbol.prefix(1)), old, .scalar(math.constant(1)), pointee: $0, for: node)
            }
            ?? unary(symbol, old, for: node)
        try memory.store(new, in: target, for: node)
        try trace(operand, in: target)
        return isPostfix ? .datum(old) : .place(target)
    }

    func binary(_ node: Node) throws -> Evaluated {
        let symbol = node[.opcode] ?? ""
        let (left, right) = (node.inner[0], node.inner[1])
        switch symbol {
        case "=": return try assign(right, to: left, for: node) { _, new in new }
        case ",":
            _ = try evaluate(left)
            return try evaluate(right)
        case "&&", "||":
            let first = try scalar(left)
            let result = try memory.temporary(.scalar(first), of: .scalar(.bool), for: node)
            try (symbol == "&&" ? first : ~first).ifTrue { try memory.store(value(right), in: result, for: node) }
            return .datum(try memory.load(result, for: node))
        default:
            let (first, second) = (try value(left), try value(right))
            guard let pointee = left.type().pointee ?? right.type().pointee else {
                return .datum(try binary(symbol, first, second, for: node))
            }
            return .datum(try pointerOperation(symbol, first, second, pointee: pointee, for: node))
        }
    }

    /// Applies a binary operator to each component.
    func binary(_ symbol: String, _ left: Datum, _ right: Datum, for node: Node) throws -> Datum {
        try Datum.zip([left, right]) { terms in
            guard terms.count == 2, let result = math.binary(symbol, terms[0], terms[1]) else {
                throw node.unsupported("the operator '\(symbol)' here")
            }
            return result
        }
    }

    func compoundAssignment(_ node: Node) throws -> Evaluated {
        let symbol = String((node[.opcode] ?? "").dropLast())
        return try assign(node.inner[1], to: node.inner[0], for: node) { target, operand in
            let old = try memory.load(target, for: node)
            guard let kind = node.type().component, let common = node.type(.computeLHSType).component else {
                return try pointerOperation(symbol, old, operand, pointee: node.type().pointee, for: node)
            }
            let result = try binary(symbol, old.map { $0.converted(to: common) }, operand, for: node)
            return result.map { $0.converted(to: kind) }
        }
    }

    /// C++17 evaluates an assignment's right side first.
    func assign(_ source: Node, to target: Node, for node: Node, combine: (Place, Datum) throws -> Datum) throws
        -> Evaluated
    {
        let operand = try value(source)
        let place = try place(target)
        try memory.store(combine(place, operand), in: place, for: node)
        try trace(target, in: place)
        return .place(place)
    }
}
