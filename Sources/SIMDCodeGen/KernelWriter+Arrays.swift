import ShaderIR

/// A uniform array is a plain one. A varying one is `[count][rows]` vectors.
extension KernelWriter {
    private var elementStride: String { "\(plan.rowCount) * FX_LANES" }

    func writeDeclaration(of variable: Variable) {
        let (info, name) = (shader[variable], "a\(variable.index)")
        declarationDepths[variable] = masks.depth
        line(
            uniformity[variable].isEmpty
                ? "\(info.type.scalarName) \(name)[\(info.count)] = {0};"
                : "\(info.type.vectorName) \(name)[\(info.count)][\(plan.rowCount)] = {0};")
    }

    func writeStore(of value: Value, in variable: Variable, at index: Value) {
        let array = "a\(variable.index)"
        guard !uniformity[variable].isEmpty else { return line("\(array)[\(name(index, 0))] = \(name(value, 0));") }
        // Lanes that were already off at the declaration will never read it.
        let isMasked = masks.depth > declarationDepths[variable] ?? 0
        for row in rows {
            let (new, mask) = (vector(value, row), masks.current(row))
            if isVector(index) {
                line("fx_write_lanes(&\(array)[0][\(row)], \(elementStride), \(name(index, row)), \(new), \(mask));")
            } else {
                let element = "\(array)[\(name(index, row))][\(row)]"
                line("\(element) = \(isMasked ? select(mask, new, element, of: shader[value].type) : new);")
            }
        }
    }

    func element(of array: String, varies: Bool, at index: Value, row: Int) -> String {
        switch (varies, isVector(index)) {
        case (false, false): "\(array)[\(name(index, row))]"
        case (false, true): "fx_read(\(array), \(name(index, row)))"
        case (true, false): "\(array)[\(name(index, row))][\(row)]"
        case (true, true): "fx_read_lanes(&\(array)[0][\(row)], \(elementStride), \(name(index, row)))"
        }
    }

    func writeList(_ list: Value, in section: Section) {
        let elements = shader[list].operands
        let type = shader[elements[0]].type
        guard uniformity[list].isEmpty else {
            let items = elements.map { element in "{\(rows.map { vector(element, $0) }.joined(separator: ", "))}" }
            return line(
                "const \(type.vectorName) list\(list.index)[][\(plan.rowCount)] = {\(items.joined(separator: ", "))};")
        }
        let isStatic = elements.allSatisfy {
            shader[$0].constant.map { $0.type != .float || $0.float.isFinite } == true
        }
        let items = elements.map { name($0, 0) }.joined(separator: ", ")
        line(
            "\(isStatic ? "static " : "")const \(type.scalarName) list\(list.index)[\(max(elements.count, target.laneCount))] = {\(items)};",
            in: section)
    }

    func listElement(_ value: Value, row: Int) -> String {
        let (list, index, type) = (shader[value].operands[0], shader[value].operands[1], shader[value].type)
        let varies = !uniformity[list].isEmpty
        guard !varies, isVector(index), type.bitWidth == 32, shader[list].operands.count <= target.laneCount else {
            return element(of: "list\(list.index)", varies: varies, at: index, row: row)
        }
        return "(\(type.vectorName))fx_read_short(list\(list.index), \(name(index, row)))"
    }
}
