import ShaderIR

extension Shader {
    /// Each x + k that is then joined or compared with a constant, with x or with k. Such a sum is there for its rounding, as in
    /// (x + k) - k, which fast maths would take away.
    var cancellableSums: Set<Value> {
        func isSum(_ value: Value) -> Bool {
            self[value].type == .float && [.add, .subtract].contains(self[value].operation)
        }
        var sums: Set<Value> = []
        for value in body.computedValues
        where self[value].operands.count == 2 && (isSum(value) || self[value].type == .bool) {
            let operands = self[value].operands
            for (sum, other) in zip(operands, operands.reversed()) where isSum(sum) {
                let terms = self[sum].operands
                if terms.contains(other)
                    || self[other].constant != nil && terms.contains(where: { self[$0].constant != nil })
                {
                    sums.insert(sum)
                }
            }
        }
        return sums
    }
}
