import ShaderIR
import Support

extension Shader {
    /// A hash multiplies by about this much or more.
    private static let largeFactor: Float = 4096
    /// How many operations may lie between a value and a comparison that it could tie in. Past that, a tie is chance.
    private static let tieDistance = 6
    /// How far back to look for a value's sign.
    private static let signDistance = 10

    /// The values in which a last-place error could show: those that reach a `floor`, a cast, a large factor or the edge
    /// of a function's domain, and those that are compared soon after. For the rest, a device's own functions will do.
    ///
    /// With `hasCoarseSines`, a sine may be as poor as a browser allows, which shows in another sine's angle or a divisor too.
    func magnifiedValues(hasCoarseSines: Bool) -> Set<Value> {
        let sources = copiedValues
        var waiting = body.computedValues.flatMap { magnifiedOperands(of: $0, sources: sources) }
        for value in hasCoarseSines ? body.computedValues : [] {
            if [.sin, .cos].contains(self[value].operation) { waiting.append((self[value].operands[0], .max)) }
            if self[value].operation == .divide { waiting.append((self[value].operands[1], Self.tieDistance)) }
        }
        // As with a length, a tie between squared lengths is chance.
        let compared = body.computedValues.filter { [.less, .lessOrEqual].contains(self[$0].operation) }
            .flatMap { self[$0].operands }.filter { self[$0].type == .float }.map { ($0, Self.tieDistance) }
        return origins(of: waiting, sources: sources) { _ in false }.union(
            origins(of: compared, sources: sources, endingAt: isSquaredLength))
    }

    /// The values and those that they are computed from, each for as many operations back as it is given.
    private func origins(of starts: [(Value, Int)], sources: [Value: [Value]], endingAt isEnd: (Value) -> Bool) -> Set<
        Value
    > {
        var waiting = starts
        var distances: [Value: Int] = [:]
        while let (value, distance) = waiting.popLast() {
            guard distance > distances[value] ?? 0 else { continue }
            distances[value] = distance
            switch self[value].operation {
            case nil: waiting += sources[value, default: []].map { ($0, distance) }
            // A filter's weights have too few bits to show it.
            case .sample: break
            case .squareRoot where distance != .max: break
            case _ where isEnd(value): break
            default: waiting += self[value].operands.map { ($0, distance == .max ? .max : distance - 1) }
            }
        }
        return Set(distances.keys)
    }

    /// Each with how many operations back from it the magnifying goes.
    private func magnifiedOperands(of value: Value, sources: [Value: [Value]]) -> [(Value, Int)] {
        let operands = self[value].operands.filter { self[$0].type == .float }
        switch self[value].operation {
        case .floor, .truncate, .roundToEven, .remainder, .convert, .reinterpret, .toHalfBits, .derivativeX,
            .derivativeY:
            return operands.map { ($0, .max) }
        case .equal, .notEqual: return operands.map { ($0, .max) }
        case .multiply, .multiplyAdd, .fusedMultiplyAdd:
            let isLarge = operands.prefix(2).contains {
                self[$0].constant.map { abs($0.float) >= Self.largeFactor } == true
            }
            return isLarge ? operands.prefix(2).map { ($0, .max) } : []
        case .squareRoot, .exactSquareRoot, .log, .log2, .power:
            return isNeverNegative(operands[0], sources: sources) ? [] : [(operands[0], Self.tieDistance)]
        // A device's sine is poor near zero, for its size.
        case .divide, .atan2:
            let sines = operands.filter { [.sin, .cos].contains(self[$0].operation) }
            let isSmallDivisor = sines.contains { $0 == operands[1] || self[$0].operands[0] == operands[1] }
            return isSmallDivisor ? sines.map { ($0, 1) } : []
        default: return []
        }
    }

    private func isSquaredLength(_ value: Value) -> Bool {
        func isSquare(_ value: Value) -> Bool {
            [.multiply, .multiplyAdd].contains(self[value].operation)
                && self[value].operands[0] == self[value].operands[1]
        }
        return self[value].operation == .multiplyAdd && isSquare(value) && isSquare(self[value].operands[2])
    }

    /// `path` has the values that are being asked about. One that a loop leads back to is taken to hold.
    private func isNeverNegative(_ value: Value, sources: [Value: [Value]], path: [Value] = []) -> Bool {
        if let constant = self[value].constant { return constant.float >= 0 }
        if path.contains(value) { return true }
        let operands = self[value].operands
        func holds(_ operand: Value) -> Bool {
            path.count < Self.signDistance && isNeverNegative(operand, sources: sources, path: path + [value])
        }
        switch self[value].operation {
        case nil: return sources[value]?.allSatisfy(holds) ?? false
        case .select: return operands.dropFirst().allSatisfy(holds)
        case .absolute, .squareRoot, .exp, .exp2: return true
        case .multiply: return operands[0] == operands[1]
        case .multiplyAdd: return operands[0] == operands[1] && holds(operands[2])
        case .add, .minimum: return operands.allSatisfy(holds)
        case .maximum: return operands.contains(where: holds)
        default: return false
        }
    }

    /// For each value that has no operation, those that it may be a copy of. A variable's loads go through the first of them.
    private var copiedValues: [Value: [Value]] {
        var sources: [Value: [Value]] = [:]
        var results: [Label: [Value]] = [:]
        var firstLoads: [Variable: Value] = [:]
        func link(_ targets: [Value], to values: [Value]?) {
            for (target, value) in zip(targets, values ?? []) { sources[target, default: []].append(value) }
        }
        let statements = body.allStatements
        for statement in statements {
            switch statement {
            case .branch(let branch): for arm in statement.regions { link(branch.results, to: arm.yielded) }
            case .scope(let scope):
                results[scope.label] = scope.results
                link(scope.loop?.carried ?? scope.results, to: scope.body.yielded)
                link(scope.loop?.carried ?? [], to: scope.loop?.initial)
            case .load(let value, let variable, _): link([value], to: [firstLoads.memoized(variable) { value }])
            case .compute, .declare, .store: break
            }
        }
        for statement in statements {
            if case .store(let value, let variable, _) = statement, let load = firstLoads[variable] {
                link([load], to: [value])
            }
            for region in statement.regions {
                if case .exit(let label, let values) = region.terminator { link(results[label] ?? [], to: values) }
            }
        }
        return sources
    }
}
