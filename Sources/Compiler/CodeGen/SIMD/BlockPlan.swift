import ShaderIR

/// Chooses how many rows a kernel draws at once, and whether it inlines its maths. More rows hide latency and share the
/// work that depends on x alone, but raise register pressure and compile time.
struct BlockPlan {
    /// Sizes of generated code, in `Operation.cost`'s units.
    private static let sizeBudget = 4000
    private static let inliningBudget = 400
    private static let callSize = 8

    let rowCount: Int
    /// Whether maths functions are inlined.
    let inlinesHeavyOperations: Bool
    /// Whether it draws a few blocks down before it moves across, so that cell tables move less often. The work that
    /// depends on y alone is then done for each block, and pictures are read in a worse order.
    let drawsByColumns: Bool

    init(_ shader: Shader, uniformity: Uniformity, cellTables: CellTables) {
        var size = 0
        var heavySize = 0
        var rowCost = 0
        for statement in shader.body.allStatements {
            guard let value = statement.computedValue, let operation = shader[value].operation else {
                size += 2
                continue
            }
            if uniformity[value] == .y { rowCost += operation.cost }
            if cellTables.replaced.contains(value) {
                // It is written once for all rows.
                size += 1
            } else if case .sample = operation {
                size += Self.callSize
            } else if uniformity[value] == .both {
                let isHeavy = operation.cost >= Operation.exp.cost
                size += isHeavy ? Self.callSize : operation.cost
                heavySize += isHeavy ? operation.cost : 0
            }
        }
        // An instrumented kernel draws few pictures, so its compile time counts for more.
        rowCount =
            (shader.yieldsWords ? [2] : [4, 2]).first { $0 * size <= Self.sizeBudget } ?? (shader.needsQuads ? 2 : 1)
        inlinesHeavyOperations = heavySize * rowCount <= Self.inliningBudget
        drawsByColumns = cellTables.usesPerPixel >= 2 && rowCost <= 8 * cellTables.usesPerPixel
    }
}
