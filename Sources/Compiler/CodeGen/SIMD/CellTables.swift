import ShaderIR

/// Work that varies between pixels only through a few rounded values, its keys, as a noise cell's hashes do. Neighbouring
/// pixels mostly share a cell. So a kernel does the work once for a window of cells, one to a lane, and pixels look it up.
struct CellTable {
    let keys: [Value]
    /// All that lies between the keys and the results, in order.
    let steps: [Value]
    let results: [Value]
    /// The uniform values that the steps use and that may change within a frame, such as a loop's counter.
    let conditions: [Value]
}

/// Finds a shader's cell tables. Each stands for the values in one run of computations that have the same keys.
struct CellTables {
    /// As `cells.h` has room for.
    private static let maxKeys = 3, maxConditions = 4
    private static let maxResults = 16
    /// What finding a pixel's place in the window costs, and what a table must save besides to be worth its misses.
    private static let overhead = 12

    private let shader: Shader
    private let uniformity: Uniformity
    private let target: InstructionSet
    /// For each value that varies only through rounded values, those values.
    private var keys: [Value: Set<Value>] = [:]
    private var useCounts: [Value: Int] = [:]
    /// Each table, under its first result.
    private(set) var tables: [Value: CellTable] = [:]
    /// Roughly how often a pixel uses a table, if each loop runs a few times.
    private(set) var usesPerPixel = 0
    /// The values that are not computed for each pixel.
    private(set) var replaced = Set<Value>()

    init(_ shader: Shader, uniformity: Uniformity, target: InstructionSet) {
        self.shader = shader
        self.uniformity = uniformity
        self.target = target
        var runs: [[Value]] = []
        shader.body.forEachRegion { region in
            for value in region.usedValues(in: shader) { useCounts[value, default: 0] += 1 }
        }
        findKeys(in: shader.body, runs: &runs)
        // Users come before what they use, so that a value which only tables use is known to be unused.
        for run in runs.reversed() {
            let members = run.filter { uniformity[$0] == .both && keys[$0]?.contains($0) == false }
            let groups = members.grouped { keys[$0] }
            for count in (1...Self.maxKeys).reversed() {
                for group in groups where keys[group[0]]?.count == count { consider(group) }
            }
        }
        usesPerPixel = uses(in: shader.body)
    }

    private func uses(in region: Region) -> Int {
        region.statements.reduce(0) { count, statement in
            if let value = statement.computedValue { return count + (tables[value] == nil ? 0 : 1) }
            let inner = statement.regions.map(uses).reduce(0, +)
            if case .scope(let scope) = statement, scope.loop != nil { return count + min(4 * inner, 1024) }
            return count + inner
        }
    }

    private mutating func findKeys(in region: Region, runs: inout [[Value]]) {
        runs.append([])
        for statement in region.statements {
            if let value = statement.computedValue {
                keys[value] = inheritedKeys(of: value) ?? (isRounding(value) ? [value] : nil)
                runs[runs.count - 1].append(value)
            } else {
                for inner in statement.regions { findKeys(in: inner, runs: &runs) }
                runs.append([])
            }
        }
    }

    private func inheritedKeys(of value: Value) -> Set<Value>? {
        let info = shader[value]
        guard info.type != .list, info.operation?.isDerivative == false else { return nil }
        var found = Set<Value>()
        for operand in info.operands where !uniformity[operand].isEmpty {
            guard let more = keys[operand] else { return nil }
            found.formUnion(more)
        }
        return (1...Self.maxKeys).contains(found.count) ? found : nil
    }

    private func isRounding(_ value: Value) -> Bool {
        let info = shader[value]
        guard !uniformity[value].isEmpty, info.type.bitWidth == 32 else { return false }
        return [.floor, .truncate, .roundToEven].contains(info.operation)
            || info.operation == .convert && shader[info.operands[0]].type == .float
    }

    private mutating func consider(_ group: [Value]) {
        var innerUses: [Value: Int] = [:]
        for operand in group.flatMap({ shader[$0].operands }) { innerUses[operand, default: 0] += 1 }
        let results = group.filter { useCounts[$0, default: 0] > innerUses[$0, default: 0] }
        if let first = results.first {
            let saved = group.reduce(0) { $0 + (shader[$1].operation?.cost ?? 0) }
            guard let table = table(of: results, saving: saved) else { return }
            tables[first] = table
        }
        replaced.formUnion(group)
        for (operand, count) in innerUses { useCounts[operand]? -= count }
    }

    private func table(of results: [Value], saving saved: Int) -> CellTable? {
        let keys = keys[results[0], default: []].sorted { $0.index < $1.index }
        // SSE2 cannot shuffle by a vector of indices.
        let lookups = (2 * keys.count + results.count) * (target == .sse2 ? 6 : 1)
        guard saved >= lookups + Self.overhead, 1 << keys.count <= target.laneCount, results.count <= Self.maxResults,
            results.allSatisfy(fitsWord)
        else { return nil }
        var steps: [Value] = []
        var conditions: [Value] = []
        var seen = Set(keys)
        func visit(_ value: Value) {
            guard !shader[value].isInvariant, seen.insert(value).inserted else { return }
            guard !uniformity[value].isEmpty else { return conditions.append(value) }
            shader[value].operands.forEach(visit)
            steps.append(value)
        }
        results.forEach(visit)
        guard conditions.count <= Self.maxConditions, conditions.allSatisfy(fitsWord) else { return nil }
        return CellTable(keys: keys, steps: steps, results: results, conditions: conditions)
    }

    private func fitsWord(_ value: Value) -> Bool { shader[value].type.isScalar && shader[value].type.bitWidth == 32 }
}
