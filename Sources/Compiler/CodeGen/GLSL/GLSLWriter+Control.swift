import ShaderIR

/// Control flow in GLSL, which has no `goto`. Every scope becomes a loop, so that `break` can leave it. An exit through
/// several scopes sets its target's flag, which is tested after each inner one.
extension GLSLWriter {
    /// A scope around the line being written.
    struct OpenScope {
        let scope: Scope
        /// The outer scopes that exits in this one go to.
        var passedLabels = Set<Label>()
    }

    /// The largest cost of a loop that the driver is asked to unroll, which lets it fold what depends on the counter.
    private static let unrolledCostLimit = 6000

    func write(_ branch: Branch) {
        declare(branch.results)
        line("if (\(name(branch.condition))) {")
        write(branch.whenTrue) { assign($0, to: branch.results) }
        line("} else {")
        write(branch.whenFalse) { assign($0, to: branch.results) }
        line("}")
    }

    func write(_ scope: Scope) {
        declare(scope.results)
        line("bool \(flag(scope.label)) = false;")
        openScopes.append(OpenScope(scope: scope))
        if let loop = scope.loop {
            writeLoop(of: scope, loop: loop)
        } else {
            line("do {")
            write(scope.body) { assign($0, to: scope.results) }
            line("} while (false);")
        }
        let passed = openScopes.removeLast().passedLabels.sorted { $0.index < $1.index }
        if !passed.isEmpty { line("if (\(passed.map(flag).joined(separator: " || "))) break;") }
    }

    private func writeLoop(of scope: Scope, loop: Loop) {
        for (value, initial) in zip(loop.carried, loop.initial) { define(value, as: name(initial)) }
        let counter = "iterations\(scope.label.index)"
        let cost = loopBounds.iterationCost(of: scope.label)
        let bound = loopBounds.tripCount(ofShort: scope.label)
        if let bound {
            if dialect == .vulkan, bound * cost <= Self.unrolledCostLimit { line("[[unroll]]") }
            line("for (int \(counter) = 0; \(counter) < \(bound); \(counter)++) {")
        } else {
            line("uint \(counter) = 0u;\nfor (; (fx_fuel -= \(cost)) >= 0; \(counter)++) {")
        }
        write(scope.body) { next in
            // Through temporaries, since an iteration may swap its values.
            for (value, next) in zip(loop.carried, next) {
                line("\(name(shader[value].type)) next_\(name(value)) = \(name(next));")
            }
            for value in loop.carried { line("\(name(value)) = next_\(name(value));") }
        }
        line("}")
        guard bound == nil else { return }
        fuelledLoops.append(loop.place)
        line("fx_after_loop(\(fuelledLoops.count)u, \(counter) + 1u);")
    }

    private func write(_ region: Region, yield: ([Value]) -> Void) {
        region.statements.forEach(write)
        switch region.terminator {
        case .yield(let values): yield(values)
        case .exit(let label, let values): exit(label, passing: values)
        case .unreachable: break
        }
    }

    private func exit(_ label: Label, passing values: [Value]) {
        guard let depth = openScopes.lastIndex(where: { $0.scope.label == label }) else { return }
        assign(values, to: openScopes[depth].scope.results)
        for inner in openScopes.indices.dropFirst(depth + 1) { openScopes[inner].passedLabels.insert(label) }
        line(depth == openScopes.count - 1 ? "break;" : "\(flag(label)) = true;\nbreak;")
    }

    private func flag(_ label: Label) -> String { "leaves\(label.index)" }

    private func declare(_ results: [Value]) {
        for result in results { define(result, as: "\(name(shader[result].type))(0)") }
    }

    private func assign(_ values: [Value], to results: [Value]) {
        for (value, result) in zip(values, results) { line("\(name(result)) = \(name(value));") }
    }
}
