import Support

/// One step of a region.
package enum Statement: Sendable {
    /// Defines a value by its operation.
    case compute(Value)
    /// Declares a variable, filled with zeros. It is visible to the end of the region.
    case declare(Variable)
    /// The index is an `int`, which the front end keeps in bounds.
    case load(Value, from: Variable, index: Value)
    case store(Value, in: Variable, index: Value)
    indirect case branch(Branch)
    indirect case scope(Scope)

    package var regions: [Region] {
        switch self {
        case .branch(let branch): [branch.whenTrue, branch.whenFalse]
        case .scope(let scope): [scope.body]
        case .compute, .declare, .load, .store: []
        }
    }

    package var computedValue: Value? { if case .compute(let value) = self { value } else { nil } }

    /// The values that it defines for the statements after it.
    var results: [Value] {
        switch self {
        case .compute(let value), .load(let value, _, _): [value]
        case .branch(let branch): branch.results
        case .scope(let scope): scope.results
        case .declare, .store: []
        }
    }

    /// A copy whose own regions have been transformed.
    func mappingRegions(_ transform: (Region) -> Region) -> Statement {
        switch self {
        case .branch(var branch):
            branch.whenTrue = transform(branch.whenTrue)
            branch.whenFalse = transform(branch.whenFalse)
            return .branch(branch)
        case .scope(var scope):
            scope.body = transform(scope.body)
            return .scope(scope)
        case .compute, .declare, .load, .store: return self
        }
    }
}

/// A list of statements and a terminator: an arm of a branch, or the body of a scope or of the shader.
package struct Region: Sendable {
    /// Where control goes at the end of a region.
    package enum Terminator: Equatable, Sendable {
        /// Gives the enclosing branch or scope its results, or a loop's next iteration its carried values.
        case yield([Value])
        /// Leaves an enclosing scope or loop with its results. `break`, `continue` and `return` all become this.
        case exit(Label, [Value])
        /// Control never gets past the last statement.
        case unreachable
    }

    package var statements: [Statement] = []
    package var terminator: Terminator = .yield([])

    package var yielded: [Value]? {
        if case .yield(let values) = terminator { values } else { nil }
    }

    /// Visits this region and all those in it, outer ones first.
    package func forEachRegion(_ visit: (Region) -> Void) {
        visit(self)
        for statement in statements { for region in statement.regions { region.forEachRegion(visit) } }
    }

    /// The statements at any depth, those of outer regions first.
    package var allStatements: [Statement] {
        var all: [Statement] = []
        forEachRegion { all += $0.statements }
        return all
    }

    /// The values that `compute` statements define, at any depth.
    package var computedValues: [Value] { allStatements.compactMap(\.computedValue) }

    /// All the values that it defines, at any depth.
    package var definedValues: Set<Value> {
        var values = Set<Value>()
        for statement in allStatements {
            values.formUnion(statement.results)
            if case .scope(let scope) = statement { values.formUnion(scope.loop?.carried ?? []) }
        }
        return values
    }

    /// Each use of a value by its own statements and its terminator, but not by the regions in it.
    package func usedValues(in shader: Shader) -> [Value] {
        let operands: [Value] = statements.flatMap {
            switch $0 {
            case .compute(let value): shader[value].operands
            case .load(_, _, let index): [index]
            case .store(let value, _, let index): [value, index]
            case .branch(let branch): [branch.condition]
            case .scope(let scope): scope.loop?.initial ?? []
            case .declare: [Value]()
            }
        }
        if case .exit(_, let passed) = terminator { return operands + passed }
        return operands + (yielded ?? [])
    }

    /// Whether it has an exit to a scope that is neither inside it nor one of `labels`.
    package func exits(beyond labels: Set<Label>) -> Bool {
        if case .exit(let label, _) = terminator, !labels.contains(label) { return true }
        return statements.contains { statement in
            if case .scope(let scope) = statement { return scope.body.exits(beyond: labels.union([scope.label])) }
            return statement.regions.contains { $0.exits(beyond: labels) }
        }
    }
}

/// The identity of one branch or scope.
package struct Label: Hashable, Sendable {
    package let index: Int
}

/// An `if` with two arms. The arm that runs yields the results.
package struct Branch: Sendable {
    package let label: Label
    package var condition: Value
    package var whenTrue: Region
    package var whenFalse: Region
    package var results: [Value]

    package func arm(_ isTrue: Bool) -> Region { isTrue ? whenTrue : whenFalse }
}

/// A labelled region that can be exited from any depth: a loop, a `switch` or an inlined call.
package struct Scope: Sendable {
    package let label: Label
    package var body: Region
    package var results: [Value]
    /// If set, the body repeats until it exits.
    package var loop: Loop?
    /// The function that was inlined here. It is only a hint, by which a back end may share code.
    package var callee: ObjectIdentifier?
}

/// A loop's carried values, and its place in the source.
package struct Loop: Sendable {
    /// Visible in the body. They hold `initial` at first, and then what the previous iteration yielded.
    package var carried: [Value]
    package var initial: [Value]
    package let place: SourcePlace
}
