import ShaderIR

/// Lowers calls of the library, which MetalHeaders only declares.
extension Lowering {
    func callLibrary(_ callee: Callee, arguments: [Node], for node: Node) throws -> Evaluated {
        if let member = callee.member { return try callMethod(callee, of: member, arguments: arguments, for: node) }
        if let symbol = callee.symbol {
            return try callOperator(symbol, callee: callee, operands: arguments, for: node)
        }
        if callee.name == "discard_fragment", let discardLabel {
            builder.exit(discardLabel)
            return .datum(.nothing)
        }
        if callee.name == "move" { return try evaluate(arguments[0]) }
        guard let kind = node.type().component else { throw node.unsupported("the library's '\(callee.name)'") }
        if let split = MathsLibrary.twoResultFunctions[callee.name] {
            let whole = try value(arguments[0])
            let target = try place(arguments[1])
            let otherKind = arguments[1].type().component ?? kind
            let stored = inFloat([whole], giving: otherKind) { $0[0].map { split($0).stored } }
            try memory.store(stored, in: target, for: node)
            return .datum(inFloat([whole], giving: kind) { $0[0].map { split($0).returned } })
        }
        if callee.name.hasPrefix("__builtin_nan") { return .term(math.constant(Float.nan)) }
        let values = try arguments.map(value)
        let first = builder.valueCount
        defer { math.instrument?.didCall(callee.name, first: first) }
        if let instrument = math.instrument, let operation = callee.approximateOperation {
            func approximate(_ angle: Term) -> Term {
                instrument.result(
                    instrument.approximate(angle.applying(operation), of: angle), of: callee.name, [angle])
            }
            return .datum(inFloat(values, giving: kind) { $0[0].map(approximate) })
        }
        let precise = callee.isPrecise ? PreciseMaths.functions[callee.name] : nil
        guard let result = precise?(values) ?? function(named: callee.name, values, giving: node.type(), kind: kind),
            result.parts.count == node.type().parts?.count ?? 0, result.terms.allSatisfy({ $0.kind == kind })
        else {
            throw node.unsupported("the library's '\(callee.name)' for these types")
        }
        guard let instrument = math.instrument, !callee.isPrecise, ["atan2", "pow", "tanh"].contains(callee.name) else {
            return .datum(result)
        }
        return .datum(Datum.zip([result] + values) { instrument.result($0[0], of: callee.name, Array($0.dropFirst())) })
    }

    /// A name that the library declares, used as a value.
    func libraryConstant(_ node: Node) throws -> Term {
        if let value = node.libraryValue, let kind = node.type().component { return math.constant(value, as: kind) }
        let name = node.object(.referencedDecl)?.name ?? node.name
        guard let option = Sampler.value(ofOption: name, typed: node.spelling(.type)) else {
            throw node.unsupported("the library's '\(name)' as a value")
        }
        return math.constant(option)
    }

    private func function(named name: String, _ arguments: [Datum], giving type: MetalType, kind: ScalarKind) -> Datum?
    {
        guard let first = arguments.first?.terms.first else {
            return limit(named: name, of: kind).map { term in
                type.parts.map { Datum($0.map { _ in term }) } ?? .scalar(term)
            }
        }
        switch name {
        case "as_type": return Bits.reinterpret(arguments[0].terms, as: type)
        case "select": return Datum.zip(arguments) { $0[2].select($0[1], $0[0]) }
        case "all": return .scalar(arguments[0].terms.reduce(first) { $0 & $1 })
        case "any": return .scalar(arguments[0].terms.reduce(first) { $0 | $1 })
        case "is_null_texture": return .scalar(first.equals(Self.nullTexture))
        default: break
        }
        if let packed = Bits.packing(named: name, arguments[0].terms, giving: type) { return packed }
        if let function = MathsLibrary.orderingFunctions[name] { return Datum.zip(arguments, function) }
        guard first.kind.isFloating else {
            return Integers.function(named: name, kind: first.kind).map { Datum.zip(arguments, $0) }
        }
        if let function = MathsLibrary.exactFunctions[name] { return Datum.zip(arguments, function) }
        if let operation = MathsLibrary.operations[name] {
            return inFloat(arguments, giving: kind) {
                Datum.zip($0) { math.compute(operation, $0.map(\.value), as: .float) }
            }
        }
        if let function = MathsLibrary.functions[name] {
            return inFloat(arguments, giving: kind) { Datum.zip($0, function) }
        }
        return Geometry.functions[name].map { inFloat(arguments, giving: kind, $0) }
    }

    /// Computes a function in float, so that one of halves rounds only once, at its end.
    private func inFloat(_ arguments: [Datum], giving kind: ScalarKind, _ function: ([Datum]) -> Datum) -> Datum {
        let widened = arguments.map { $0.map { $0.kind == .half ? $0.converted(to: .float) : $0 } }
        return function(widened).map { math.narrowed($0.value, to: kind) }
    }

    /// `numeric_limits`, and what `INFINITY` stands for.
    private func limit(named name: String, of kind: ScalarKind) -> Term? {
        guard kind.isFloating else {
            let all = ~math.constant(0, as: .unsigned(size: kind.size))
            let highest = (kind.isSigned ? all >> 1 : all).converted(to: kind)
            let lowest = kind == .bool ? highest.like(0) : ~highest
            let isZero = ["epsilon", "round_error", "denorm_min", "infinity", "quiet_NaN"].contains(name)
            return isZero ? highest.like(0) : ["max": highest, "min": lowest, "lowest": lowest][name]
        }
        let (highest, smallest, epsilon): (Float, Float, Float) =
            kind == .half ? (65504, 0x1p-14, 0x1p-10) : (.greatestFiniteMagnitude, .leastNormalMagnitude, .ulpOfOne)
        let limits = [
            "max": highest, "lowest": -highest, "min": smallest, "epsilon": epsilon, "infinity": .infinity,
            "__builtin_inff": .infinity, "round_error": 0.5, "denorm_min": smallest, "quiet_NaN": .nan,
        ]
        return limits[name].map { math.constant($0).converted(to: kind) }
    }

    private func callOperator(_ symbol: String, callee: Callee, operands: [Node], for node: Node) throws -> Evaluated {
        func combine(_ symbol: String, _ left: Datum, _ right: Datum) throws -> Datum {
            if symbol == "*" && left.rank + right.rank > 2 { return Geometry.product(left, right) }
            return try binary(symbol, left, right, for: node)
        }
        if callee.isAssignment {
            return try assign(operands[1], to: operands[0], for: node) { target, operand in
                if symbol == "=" { return operand }
                return try combine(String(symbol.dropLast()), memory.load(target, for: node), operand)
            }
        }
        switch symbol {
        case "[]": return try element(of: operands[0], at: operands[1])
        case "++", "--": return try step(symbol, operands[0], isPostfix: operands.count == 2, for: node)
        default:
            let values = try operands.map(value)
            if values.count == 1 { return .datum(try unary(symbol, values[0], for: node)) }
            return .datum(try combine(symbol, values[0], values[1]))
        }
    }

    private func callMethod(_ callee: Callee, of member: Node, arguments: [Node], for node: Node) throws -> Evaluated {
        let written = member.inner[0].type()
        let type = member.flag(.isArrow) ? written.pointee ?? written : written
        if let symbol = callee.symbol, !symbol.hasPrefix(" "), !member.flag(.isArrow) {
            return try callOperator(symbol, callee: callee, operands: [member.inner[0]] + arguments, for: node)
        }
        let owner = try base(of: member)
        switch (type, callee.name) {
        case (.layer, "sample"): return .datum(sampleLayer(at: try value(arguments[0])))
        case (.texture(let kind), _) where kind.isFloating:
            let texture = try read(owner, for: node).terms[0]
            let typed = try arguments.map { TypedArgument(type: $0.type(), datum: try value($0)) }
            return .datum(try textureMethod(callee.name, of: texture, arguments: typed, for: node))
        case (.vector, _) where callee.symbol?.hasPrefix(" ") == true:
            // A packed vector becoming a plain one, or a vector cut to its first component.
            let vector = try read(owner, for: node)
            return .datum(node.type().parts == nil ? vector.parts[0] : vector)
        case (.array(_, let count), "size"), (.array(_, let count), "max_size"):
            return .term(math.constant(count, as: .ulong))
        case (.array, "empty"): return .term(math.constant(0, as: .bool))
        case (.initializerList, "begin"), (.initializerList, "end"):
            return .datum(try read(owner, for: node).parts[callee.name == "end" ? 1 : 0])
        case (.initializerList(let element), "size"):
            let ends = try read(owner, for: node).parts
            return .datum(
                try pointerOperation("-", ends[1], ends[0], pointee: element, for: node).map {
                    $0.converted(to: .ulong)
                })
        case (.array(_, let count), "front"), (.array(_, let count), "back"):
            let array = try object(owner, of: type, for: node)
            return .place(memory.part(callee.name == "front" ? 0 : count - 1, of: array))
        case (.array(let element, let count), _) where ["begin", "data", "end"].contains(callee.name):
            let first = try address(of: memory.part(0, of: object(owner, of: type, for: node)), for: node)
            let offset = math.constant(callee.name == "end" ? count : 0)
            return .datum(.pointer(try advance(first, by: offset, pointee: element, for: node)))
        default: throw node.unsupported("the library's '\(callee.name)'")
        }
    }

    /// A constructor with arguments. Nil if the type is the user's.
    func constructLibraryValue(_ node: Node, of type: MetalType) throws -> Datum? {
        if case .record = type { return nil }
        if case .unknown = type { return nil }
        let arguments = try node.inner.map(value)
        if node.inner.count == 1, node.inner[0].type() == type { return arguments[0] }
        if type == .sampler {
            return try Sampler(options: Array(zip(node.inner, arguments)), math: math).datum
        }
        if case .detail = type { return Datum(arguments.flatMap(\.terms).map { $0.converted(to: .float) }) }
        guard let kind = type.component else { throw node.unsupported("this constructor") }
        let terms = arguments.flatMap(\.terms).map { $0.converted(to: kind) }
        switch type {
        case .vector(_, let count, _) where terms.count < count:
            // Braces leave zeros in the rest, as they would in an array.
            let rest = node.flag(.list) ? terms[0].like(0) : terms[0]
            return Datum(terms + Array(repeating: rest, count: count - terms.count))
        case .matrix(_, let columns, let rows):
            // A lone scalar fills the diagonal.
            func element(_ column: Int, _ row: Int) -> Term {
                terms.count > 1 ? terms[column * rows + row] : row == column ? terms[0] : terms[0].like(0)
            }
            return .parts((0..<columns).map { column in Datum((0..<rows).map { element(column, $0) }) })
        default: return Datum(Array(terms.prefix(type.parts?.count ?? 0)))
        }
    }
}

extension Callee {
    fileprivate var approximateOperation: Operation? { isPrecise ? nil : ["sin": .sin, "cos": .cos][name] }
}

extension Node {
    /// The value of one of the library's constants, which our headers put in its type: `known<int, 24>`.
    var libraryValue: Int? {
        guard case .name(let components) = TypeSpelling(object(.type)?[.qualType] ?? ""), let last = components.last,
            last.name == "known"
        else { return nil }
        return last.arguments.last.flatMap(scope.number)
    }
}
