import EffectModel
import Support

extension CatalogEntry.Parameter {
    /// Reads the item's values as those of a param of `type`. Limits that it leaves out come from `own`, and with
    /// `inheritsDefault` so does the default.
    func description(
        as type: ParameterType, over own: ParameterDescription? = nil, inheritsDefault: Bool = false,
        calling noun: String = "default"
    )
        throws -> ParameterDescription
    {
        let inherited = inheritsDefault && defaultValue == nil ? own?.defaultValue : nil
        var description = ParameterDescription(
            name: name, type: type, defaultValue: try inherited ?? defaultComponents(of: type, calling: noun))
        description.minimum = try minimum.map { try limit($0, of: type) } ?? own?.minimum
        description.maximum = try maximum.map { try limit($0, of: type) } ?? own?.maximum
        description.step = own?.step
        if let step {
            description.step = try step.float()
            guard try step.float() > 0 else { throw Diagnostic("a step must be above 0", at: step.place) }
        }
        if let low = description.minimum, let high = description.maximum, zip(low, high).contains(where: >) {
            throw Diagnostic("the min of '\(name)' is above its max", at: (minimum ?? maximum)?.place)
        }
        for (value, clamped) in zip(description.defaultValue, description.clamped(description.defaultValue))
        where value != clamped {
            let side = value < clamped ? "below its min" : "above its max"
            throw Diagnostic(
                "the \(noun) of '\(name)' is \(side): \(value.shortText), where the limit is \(clamped.shortText)",
                at: defaultValue?.place ?? place)
        }
        return description
    }

    private func defaultComponents(of type: ParameterType, calling noun: String) throws -> [Float] {
        guard let node = defaultValue else {
            if !type.isNumeric { return [] }
            throw Diagnostic("the param '\(name)' needs a \"default\"", at: place)
        }
        switch type {
        case .float, .float2, .float3, .float4:
            let numbers = try node.floats()
            guard numbers.count == type.componentCount else { throw wrongCount(node, "its \(noun)", of: type) }
            return numbers
        case .floatArray: return try node.elements().map { try $0.float() }
        case .color: return try color(node)
        case .colorArray: return try node.elements().flatMap(color)
        case .data, .image:
            if node.value == .null || node.value == .array([]) { return [] }
            if type == .image, case .string = node.value { return [] }
            let start =
                type == .data
                ? "is data, which starts empty; give null as its default, and a file with --set"
                : "is an image; give a subject as its default, or null for the input"
            throw Diagnostic("'\(name)' \(start)", at: node.place)
        }
    }

    private func color(_ node: JSON5Node) throws -> [Float] {
        let components: [Float]? =
            switch node.value {
            case .string(let text): ColorNotation.color(hex: text)
            case .array: ColorNotation.color(straight: try node.floats())
            default: nil
            }
        guard let components else {
            let forms = "\"#rrggbb\", \"#rrggbbaa\" or [red, green, blue, alpha] from 0 to 1"
            throw Diagnostic("'\(name)' takes a colour here: \(forms)", at: node.place)
        }
        return components
    }

    private func limit(_ node: JSON5Node, of type: ParameterType) throws -> [Float] {
        guard type.isNumeric, type != .color, type != .colorArray else {
            throw Diagnostic("'\(name)' is of type \(type), which has no range", at: node.place)
        }
        let numbers = try node.floats()
        if numbers.count == 1 { return Array(repeating: numbers[0], count: type.componentCount) }
        guard numbers.count == type.componentCount else { throw wrongCount(node, "a limit", of: type) }
        return numbers
    }

    private func wrongCount(_ node: JSON5Node, _ what: String, of type: ParameterType) -> Diagnostic {
        let shape = type.componentCount == 1 ? "one number" : "a list of \(type.componentCount) numbers"
        return Diagnostic("'\(name)' is a \(type), so \(what) is \(shape)", at: node.place)
    }
}
