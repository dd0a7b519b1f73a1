import ShaderIR

/// How values and their types are spelled in C.
extension KernelWriter {
    func isVector(_ value: Value) -> Bool { uniformity[value].contains(.x) || cellNumbers[value] != nil }
    /// The rows for which a value has a C variable of its own.
    func copies(of value: Value) -> Range<Int> {
        uniformity[value].contains(.y) && cellNumbers[value] == nil ? rows : 0..<1
    }

    func name(_ value: Value, _ row: Int) -> String {
        if let constant = shader[value].constant { return constant.literal }
        if let number = cellNumbers[value] { return "cell\(number)" }
        return uniformity[value].contains(.y) ? "v\(number(value))_\(row)" : "v\(number(value))"
    }

    func name(_ mask: LaneMask, _ row: Int) -> String { mask == .all ? "FX_ALL_IF(1)" : "\(name(mask))_\(row)" }

    func name(_ mask: LaneMask) -> String {
        switch mask {
        case .all, .caller: "given"
        case .arm(let label, let isTrue): "\(isTrue ? "then" : "else")\(number(label))"
        case .inside(let label): "within\(number(label))"
        case .exited(let label): "exited\(number(label))"
        }
    }

    func name(_ variable: Variable) -> String { "a\(variableNumbers.number(of: variable))" }
    func name(ofList list: Value) -> String { "list\(number(list))" }
    func name(ofSample sample: Value) -> String { cellNumbers[sample].map { "cell\($0)" } ?? "blend\(number(sample))" }
    func number(_ label: Label) -> Int { labelNumbers.number(of: label) }
    private func number(_ value: Value) -> Int { valueNumbers.number(of: value) }

    /// The name of its `fx_image`.
    func name(_ image: Image) -> String { "image\(images.number(of: image))" }

    /// The value as a vector, broadcast if it is a scalar.
    func vector(_ value: Value, _ row: Int) -> String {
        if isVector(value) { return name(value, row) }
        let type = shader[value].type
        return type == .bool ? "FX_ALL_IF(\(name(value, row)))" : "((\(type.vectorName))\(name(value, row)))"
    }

    /// The value as a vector or a scalar, whichever `target` is.
    func name(_ value: Value, _ row: Int, for target: Value) -> String {
        isVector(target) ? vector(value, row) : name(value, row)
    }

    func typeName(of value: Value) -> String {
        isVector(value) ? shader[value].type.vectorName : shader[value].type.scalarName
    }

    func select(_ mask: String, _ ifTrue: String, _ ifFalse: String, of type: ValueType) -> String {
        "\(type == .bool ? "fx_select_bools" : "fx_select")(\(mask), \(ifTrue), \(ifFalse))"
    }
}

extension ValueType {
    /// A colour that has not been filtered is a texel's four bytes.
    var vectorName: String { self == .color ? "fx_uint" : "fx_" + rawValue }

    var scalarName: String {
        switch self {
        case .bool: "_Bool"
        case .int: "int32_t"
        case .uint: "uint32_t"
        case .long: "int64_t"
        case .ulong: "uint64_t"
        case .float: "float"
        case .color, .list: vectorName
        }
    }
}

extension Constant {
    var literal: String {
        guard type == .float else { return "((\(type.scalarName))0x\(String(bits, radix: 16))ul)" }
        return float.isFinite ? "(\(float)f)" : "__builtin_bit_cast(float, 0x\(String(bits, radix: 16))u)"
    }
}
