import ShaderIR

extension GLSLWriter {
    private static let logicalSymbols: [Operation: String] = [.and: "&&", .or: "||", .xor: "!="]
    /// The operations that are GLSL's own. The rest are functions of the runtime.
    private static let builtIns: [Operation: String] = [
        .negate: "-", .absolute: "abs", .floor: "floor", .truncate: "trunc", .roundToEven: "roundEven",
    ]

    func writeComputation(of value: Value) {
        guard let operation = shader[value].operation else { return }
        guard operation == .list else { return define(value, as: expression(operation, for: value)) }
        guard sharedTables[value] == nil else { return }
        line((shader.isLiteralList(value) ? "const " : "") + definition(ofList: value), defining: value)
    }

    private func expression(_ operation: Operation, for value: Value) -> String {
        let type = shader[value].type
        let operands = shader[value].operands.map(name)
        let list = operands.joined(separator: ", ")
        let operandType = shader[value].operands.first.map { shader[$0].type }

        if let symbol = operandType == .bool ? Self.logicalSymbols[operation] : operation.symbol {
            return "\(operands[0]) \(symbol) \(operands[1])"
        }
        switch operation {
        case .divide where isPosition(value): return "fx_in_points(\(operands[0]))"
        case .divide where type == .float && takesOwnFunction(value): return "\(operands[0]) / \(operands[1])"
        case .sin where takesOwnFunction(value), .cos where takesOwnFunction(value): return "\(operation)(\(list))"
        case .not: return (type == .bool ? "!" : "~") + operands[0]
        case .absolute where type.isInteger && !type.isSigned: return operands[0]
        case .minimum where type.isInteger: return "min(\(list))"
        case .maximum where type.isInteger: return "max(\(list))"
        case .shiftLeft: return "\(operands[0]) << (uint(\(operands[1])) & \(type.bitWidth - 1)u)"
        case .shiftRight: return "\(operands[0]) >> (uint(\(operands[1])) & \(type.bitWidth - 1)u)"
        case .populationCount: return "\(name(type))(fx_count_bits(uint(\(list))))"
        case .leadingZeros: return "\(name(type))(31 - fx_highest_bit(uint(\(list))))"
        case .select: return "\(operands[0]) ? \(operands[1]) : \(operands[2])"
        case .convert where operandType == .float: return "fx_float_to_\(type)(\(list))"
        case .reinterpret where operandType == .float: return "\(name(type))(floatBitsToUint(\(list)))"
        case .reinterpret where type == .float: return "uintBitsToFloat(uint(\(list)))"
        case .convert, .reinterpret: return "\(name(type))(\(list))"
        case .element: return "\(sharedTables[shader[value].operands[0]].map(name) ?? operands[0])[\(operands[1])]"
        case .input(let input): return expression(input)
        case .parameterBytes(let index, let width): return "fx_param_bytes(\(parameter(index)).x, \(width), \(list))"
        case .inputColor: return "fx_input_color(pixel)"
        case .texel(let image): return "fx_texel(\(clampedSampler(image)), \(size(of: image)), ivec2(\(list)))"
        case .sample(.input, .asFrame): return "fx_sample(fx_input, \(size(of: .input)), frame.edge, \(list))"
        case .sample(let image, _): return "fx_sample(\(clampedSampler(image)), \(size(of: image)), uvec2(0u), \(list))"
        case .channel(let channel): return "\(operands[0])[\(channel)]"
        default: return "\(Self.builtIns[operation] ?? "fx_" + operation.runtimeName)(\(list))"
        }
    }

    private func expression(_ input: Input) -> String {
        switch input {
        case .pixelX: "float(pixel.x) + 0.5"
        case .pixelY: "float(pixel.y) + 0.5"
        case .scale: "frame.scale"
        case .width: "frame.size.x"
        case .height: "frame.size.y"
        case .time: "frame.time"
        case .touchX: "frame.touch.x"
        case .touchY: "frame.touch.y"
        case .touchAge: "frame.touch_age"
        case .inputX: "float(frame.input_place.x)"
        case .inputY: "float(frame.input_place.y)"
        case .fuses: "int(FX_FUSES)"
        case .parameter(let index, let component): "uintBitsToFloat(\(parameter(index))[\(component)])"
        case .parameterCount(let index): "int(\(parameter(index)).y)"
        case .imageWidth(let image): "\(size(of: image)).x"
        case .imageHeight(let image): "\(size(of: image)).y"
        }
    }

    /// Whether the device's own function will do, which is many times faster than the CPU's steps.
    private func takesOwnFunction(_ value: Value) -> Bool {
        !shader.arithmetic.isPortable && !magnifiedValues.contains(value)
    }

    /// Whether a division converts the pixel's position to points, which has a cheaper exact form.
    private func isPosition(_ quotient: Value) -> Bool {
        let sources = shader[quotient].operands.map { shader[$0].operation }
        return [.input(.pixelX), .input(.pixelY)].contains(sources[0]) && sources[1] == .input(.scale)
    }

    private func parameter(_ index: Int) -> String {
        parameterCount = max(parameterCount, index + 1)
        return "frame.params[\(index)]"
    }

    private func clampedSampler(_ image: Image) -> String { image == .input ? "fx_clamped_input" : "fx_image" }

    private func size(of image: Image) -> String {
        image.parameterIndex.map { "ivec2(\(parameter($0)).xy)" } ?? "frame.input_size"
    }
}
