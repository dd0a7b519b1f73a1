/// Finds the loops that are sure to end soon, and so need no watching.
package struct LoopBounds {
    private static let roundLimit = 1024
    private static let costLimit = 1 << 20
    /// What a round costs beyond its operations.
    private static let roundOverhead = 8

    private let shader: Shader
    private var roundCounts: [Label: Int] = [:]
    private var roundCosts: [Label: Int] = [:]
    /// Of one pixel, if all the loops are short.
    package private(set) var mostCost: Int?

    package init(_ valid: ValidShader) {
        shader = valid.shader
        let whole = measure(shader.body)
        mostCost = whole.isShort ? whole.cost : nil
    }

    /// The most times that a short loop's body starts. Nil if the loop, or one inside it, may take long.
    package func rounds(ofShort loop: Label) -> Int? { roundCounts[loop] }

    /// In `Operation.cost`'s units, with every round of the short loops inside it and none of the others.
    package func costOfRound(in loop: Label) -> Int { roundCosts[loop] ?? 0 }

    private mutating func measure(_ region: Region) -> (cost: Int, isShort: Bool) {
        var total = (cost: 0, isShort: true)
        for statement in region.statements {
            var parts = statement.regions.map { measure($0) }
            if case .compute(let value) = statement, !shader[value].isInvariant {
                total.cost += shader[value].operation?.cost ?? 0
            } else if case .scope(let scope) = statement, let loop = scope.loop {
                let round = parts[0].cost + Self.roundOverhead
                roundCosts[scope.label] = min(round, 16 * Self.costLimit)
                let count = parts[0].isShort ? countRounds(of: scope.body, loop: loop) : nil
                roundCounts[scope.label] = count.flatMap { $0 * round <= Self.costLimit ? $0 : nil }
                parts = [roundCounts[scope.label].map { ($0 * round, true) } ?? (0, false)]
            }
            for part in parts { total = (total.cost + part.cost, total.isShort && part.isShort) }
        }
        return total
    }

    private func countRounds(of body: Region, loop: Loop) -> Int? {
        guard let next = body.yielded else { return 1 }
        let computed = body.statements.compactMap { if case .compute(let value) = $0 { value } else { nil } }
        return body.statements.compactMap { statement -> Int? in
            guard case .branch(let test) = statement, statement.regions.contains(where: { $0.yielded == nil }),
                let counting = countingValues(behind: test.condition, in: loop, next: next)
            else { return nil }
            let steps = computed.filter(counting.contains)
            var carried = loop.initial.map { shader[$0].constant }
            for round in 1...Self.roundLimit {
                var known: [Value: Constant] = [:]
                for (value, constant) in zip(loop.carried, carried) { known[value] = constant }
                func constant(_ value: Value) -> Constant? { shader[value].constant ?? known[value] }
                for step in steps {
                    let operands = shader[step].operands.compactMap(constant)
                    guard operands.count == shader[step].operands.count else { return nil }
                    known[step] = shader[step].operation?.evaluate(operands, as: shader[step].type)
                }
                guard let holds = constant(test.condition)?.bool else { return nil }
                if (holds ? test.whenTrue : test.whenFalse).yielded == nil { return round }
                carried = next.map(constant)
            }
            return nil
        }.min()
    }

    /// All that `condition` follows from, if that is only constants and arithmetic that every back end does alike.
    private func countingValues(behind condition: Value, in loop: Loop, next: [Value]) -> Set<Value>? {
        var (found, pending) = (Set<Value>(), [condition])
        while let value = pending.popLast() {
            guard shader[value].constant == nil, found.insert(value).inserted else { continue }
            if let position = loop.carried.firstIndex(of: value) {
                pending += [loop.initial[position], next[position]]
                continue
            }
            guard let operation = shader[value].operation, !shader[value].operands.isEmpty,
                shader[value].type != .float || [.add, .subtract, .multiply, .convert].contains(operation)
            else { return nil }
            pending += shader[value].operands
        }
        return found
    }
}
