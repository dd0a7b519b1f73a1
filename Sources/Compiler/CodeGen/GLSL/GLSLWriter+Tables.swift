import ShaderIR

extension GLSLWriter {
    private static let minReadsToShare = 12

    func definition(ofList list: Value) -> String {
        let elements = shader[list].operands
        let type = "\(name(shader[elements[0]].type))[\(elements.count)]"
        return "\(type) \(name(list)) = \(type)(\(elements.map(name).joined(separator: ", ")));"
    }

    /// glslc copies a `const` array at each place that indexes it, and a driver may take minutes over the copies of a
    /// noise function's table. So one that is read in many places becomes a single variable. Returns the definitions.
    func shareTables() -> [String] {
        var reads: [[String]: [Value]] = [:]
        for value in shader.body.computedValues where shader[value].operation == .element {
            let list = shader[value].operands[0]
            if shader.isLiteralList(list) { reads[shader[list].operands.map(name), default: []].append(list) }
        }
        let shared = reads.values.filter { $0.count >= Self.minReadsToShare }.sorted { $0[0].index < $1[0].index }
        for lists in shared {
            for list in lists { sharedTables[list] = lists[0] }
        }
        return shared.map { definition(ofList: $0[0]) }
    }
}
