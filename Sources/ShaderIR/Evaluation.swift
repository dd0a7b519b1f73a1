import Support

extension Operation {
    /// The result for known operands, or nil if it depends on the frame as well.
    package func evaluate(_ operands: [Constant], as type: ValueType) -> Constant? {
        guard let first = operands.first, type.isScalar else { return nil }
        let second = operands.count > 1 ? operands[1] : first
        switch self {
        case .select: return first.bool ? second : operands[2]
        case .convert: return first.converted(to: type)
        case .reinterpret: return Constant(type, bits: first.bits)
        case .toHalfBits: return Constant(.uint, bits: UInt64(Binary16.bits(of: first.float)))
        case .fromHalfBits: return Constant(Binary16.value(of: UInt32(first.bits & 0xffff)))
        case .less: return Constant(first.isLess(than: second))
        case .lessOrEqual: return Constant(first.isLess(than: second) || first.equals(second))
        case .equal: return Constant(first.equals(second))
        case .notEqual: return Constant(!first.equals(second))
        default: break
        }
        if type != .float { return evaluateInteger(first, second).map { Constant(type, bits: $0) } }
        return evaluateFloat(first.float.flushed, second.float.flushed, operands[operands.count - 1].float.flushed)
            .map { Constant($0.flushed) }
    }

    private func evaluateFloat(_ a: Float, _ b: Float, _ c: Float) -> Float? {
        switch self {
        case .add: a + b
        case .subtract: a - b
        case .multiply: a * b
        case .divide: a / b
        case .remainder: a.truncatingRemainder(dividingBy: b)
        case .multiplyAdd: c.addingProduct(a, b)
        case .negate: -a
        case .absolute: abs(a)
        case .minimum: a < b || b.isNaN ? a : b
        case .maximum: a > b || b.isNaN ? a : b
        case .floor: a.rounded(.down)
        case .truncate: a.rounded(.towardZero)
        case .roundToEven: a.rounded(.toNearestOrEven)
        case .squareRoot: a.squareRoot()
        case .roundToHalf: Binary16.value(of: Binary16.bits(of: a))
        case .derivativeX, .derivativeY: 0
        default: libmFunctions[self].map { Float($0(Double(a), Double(b))) }
        }
    }

    private func evaluateInteger(_ first: Constant, _ second: Constant) -> UInt64? {
        let (a, b) = (first.bits, second.bits)
        let count = b & UInt64(first.type.bitWidth - 1)
        switch self {
        case .add: return a &+ b
        case .subtract: return a &- b
        case .multiply: return a &* b
        case .negate: return 0 &- a
        case .absolute: return first.type.isSigned && first.integer < 0 ? 0 &- a : a
        case .divide: return first.quotient(by: second)
        case .remainder: return b == 0 ? 0 : a &- first.quotient(by: second) &* b
        case .minimum: return first.isLess(than: second) ? a : b
        case .maximum: return first.isLess(than: second) ? b : a
        case .and: return a & b
        case .or: return a | b
        case .xor: return a ^ b
        case .not: return ~a
        case .shiftLeft: return a << count
        case .shiftRight: return first.type.isSigned ? UInt64(truncatingIfNeeded: first.integer >> count) : a >> count
        case .populationCount: return UInt64(UInt32(truncatingIfNeeded: a).nonzeroBitCount)
        case .leadingZeros: return UInt64(UInt32(truncatingIfNeeded: a).leadingZeroBitCount)
        default: return nil
        }
    }
}

private let libmFunctions: [Operation: @Sendable (Double, Double) -> Double] = [
    .sin: { a, _ in sin(a) }, .cos: { a, _ in cos(a) }, .exp: { a, _ in exp(a) }, .exp2: { a, _ in exp2(a) },
    .log: { a, _ in log(a) }, .log2: { a, _ in log2(a) }, .power: { pow($0, $1) }, .atan2: { atan2($0, $1) },
]

extension Float {
    package var flushed: Float { isSubnormal ? self * 0 : self }
}

extension Constant {
    fileprivate func isLess(than other: Constant) -> Bool {
        if type == .float { return float.flushed < other.float.flushed }
        return type.isSigned ? integer < other.integer : bits < other.bits
    }

    fileprivate func equals(_ other: Constant) -> Bool {
        type == .float ? float.flushed == other.float.flushed : bits == other.bits
    }

    fileprivate func quotient(by divisor: Constant) -> UInt64 {
        guard type.isSigned else { return bits.dividedReportingOverflow(by: divisor.bits).partialValue }
        return UInt64(truncatingIfNeeded: integer.dividedReportingOverflow(by: divisor.integer).partialValue)
    }

    fileprivate func converted(to target: ValueType) -> Constant {
        if target == type { return self }
        if target == .float { return Constant(type.isSigned ? Float(integer) : Float(bits)) }
        if type != .float { return Constant(target, bits: bits) }
        func saturated<Integer: FixedWidthInteger>(_: Integer.Type) -> Constant {
            let exact = Integer(exactly: float.rounded(.towardZero))
            let result = float.isNaN ? 0 : exact ?? (float < 0 ? Integer.min : Integer.max)
            return Constant(target, bits: UInt64(truncatingIfNeeded: result))
        }
        switch target {
        case .int: return saturated(Int32.self)
        case .uint: return saturated(UInt32.self)
        case .long: return saturated(Int64.self)
        default: return saturated(UInt64.self)
        }
    }
}
