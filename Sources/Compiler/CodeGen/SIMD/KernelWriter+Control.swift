import ShaderIR
import Support

/// Control flow in C. A mask is an `fx_bool` for each row, and a block ends at a label.
extension KernelWriter: MaskedWriter {
    /// An arm up to this cost is cheaper to run than to test for.
    private static let maxUntestedCost = 12

    var fuel: String { caller == nil ? "fuel" : "*fuel" }

    func writeUniformBranch(on condition: Value, arm: (Bool) -> Void) {
        line("if (\(name(condition, 0))) {")
        arm(true)
        line("} else {")
        arm(false)
        line("}")
    }

    func writeBlock(_ mask: LaneMask, skipsIfEmpty: Bool, body: () -> Void) {
        let end = "after_\(name(mask))"
        line(skipsIfEmpty ? "if (\(anyLane(of: mask))) {" : "{")
        body()
        line("}\n\(end):;")
    }

    func isWorthSkipping(_ arm: Region) -> Bool {
        !arm.statements.allSatisfy(\.regions.isEmpty) || shader.cost(of: arm) > Self.maxUntestedCost
    }

    func assign(_ values: [Value], to results: [Value], under mask: LaneMask) {
        for (value, result) in zip(values, results) {
            for row in copies(of: result) {
                let old = name(result, row)
                let new = name(value, row, for: result)
                line("\(old) = \(mask == .all ? new : select(name(mask, row), new, old, of: shader[result].type));")
            }
        }
    }

    func split(_ mask: LaneMask, by branch: Branch) {
        set(.arm(branch.label, isTrue: true)) { "\(name(mask, $0)) & \(vector(branch.condition, $0))" }
        set(.arm(branch.label, isTrue: false)) { "\(name(mask, $0)) & ~\(vector(branch.condition, $0))" }
    }

    func set(_ mask: LaneMask, toUnionOf sources: [LaneMask]) {
        set(mask) { row in sources.isEmpty ? "FX_ALL_IF(0)" : sources.map { name($0, row) }.joined(separator: " | ") }
    }

    func jump(toEndOf mask: LaneMask, onlyIfEmpty: Bool) {
        line((onlyIfEmpty ? "if (!\(anyLane(of: mask))) " : "") + "goto after_\(name(mask));")
    }

    func writeLoop(of scope: Scope, loop: Loop) {
        for (value, initial) in zip(loop.carried, loop.initial) { define(value) { name(initial, $0, for: value) } }
        let counter = "iterations\(number(scope.label))"
        openLoops.append((counter, loopBounds.tripCount(ofShort: scope.label), loop.place))
        line("#pragma nounroll\nfor (uint32_t \(counter) = 0;; \(counter)++) {")
        if loopBounds.tripCount(ofShort: scope.label) == nil {
            returnFailure(if: "(\(fuel) -= \(loopBounds.iterationCost(of: scope.label))) < 0")
        }
        masks.write(scope.body) { next in
            // Through temporaries, since an iteration may swap its values.
            let moves = zip(loop.carried, next).flatMap { value, next in
                copies(of: value).map { (value, $0, name(next, $0, for: value)) }
            }
            for (value, row, next) in moves { line("\(typeName(of: value)) next_\(name(value, row)) = \(next);") }
            for (value, row, _) in moves { line("\(name(value, row)) = next_\(name(value, row));") }
        }
        line("}")
        openLoops.removeLast()
    }

    /// Writes a return that reports an endless loop: the longest-running of the open loops and `innerLoops`.
    func returnFailure(if condition: String, innerLoops: [String] = []) {
        let loops =
            openLoops.map { "{\($0), \(CLiteral.of($2.file.string)), \($2.line ?? 0), \($2.column ?? 0)}" } + innerLoops
        let longest = "fx_longest_loop(\(loops.count), (fx_open_loop[]){\(loops.joined(separator: ", "))})"
        line("if (FX_UNLIKELY(\(condition)))")
        line(caller == nil ? "return fx_endless(failure, \(longest));" : "return *longest = \(longest), 1;")
    }

    func declare(_ results: [Value]) {
        for result in results { define(result) { _ in "0" } }
    }

    /// The first assignment to a mask also declares it.
    private func set(_ mask: LaneMask, to expression: (_ row: Int) -> String) {
        let type = declaredMasks.insert(mask).inserted ? "fx_bool " : ""
        line(type + rows.map { "\(name(mask, $0)) = \(expression($0))" }.joined(separator: ", ") + ";")
    }

    private func anyLane(of mask: LaneMask) -> String {
        "fx_any(\(rows.map { name(mask, $0) }.joined(separator: " | ")))"
    }
}
