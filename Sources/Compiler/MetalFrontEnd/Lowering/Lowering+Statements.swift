import ShaderIR
import Support

extension Lowering {
    func lower(_ statement: Node) throws {
        guard builder.isReachable else { return }
        builder.place = statement.place ?? builder.place
        try statement.requireKnownAttributes()
        switch statement.kind {
        case "", "NullStmt": break
        case "CompoundStmt", "AttributedStmt": try statement.inner.forEach(lower)
        case "DeclStmt": try statement.inner.forEach(declare)
        case "IfStmt": try lowerIf(statement)
        case "SwitchStmt": try lowerSwitch(statement)
        case "ForStmt":
            let parts = statement.inner
            try lower(parts[0])
            try lowerLoop(statement, before: [parts[1]], test: parts[2], body: [parts[4]], step: parts[3])
        case "CXXForRangeStmt":
            let parts = statement.inner
            try parts[0...3].forEach(lower)
            try lowerLoop(statement, test: parts[4], body: [parts[6], parts[7]], step: parts[5])
        case "WhileStmt":
            let parts = Array(statement.inner.suffix(2))
            try lowerLoop(statement, before: statement.inner.dropLast(2), test: parts[0], body: [parts[1]])
        case "DoStmt": try lowerLoop(statement, body: [statement.inner[0]], finalTest: statement.inner[1])
        case "BreakStmt": frame.breakLabel.map { builder.exit($0) }
        case "ContinueStmt": frame.continueLabel.map { builder.exit($0) }
        case "ReturnStmt":
            if let returned = statement.inner.first, let result = frame.result {
                let isReference = returned[.valueCategory] != "prvalue"
                let datum = try isReference ? .pointer(address(of: place(returned), for: returned)) : value(returned)
                try memory.store(datum, in: result, for: returned)
                math.instrument?.didCompute("return", datum, of: returned.type(), at: statement.place)
            }
            frame.returnLabel.map { builder.exit($0) }
        case "CaseStmt", "DefaultStmt": throw statement.unsupported("a case label inside another statement")
        default: _ = try evaluate(statement)
        }
    }

    private func declare(_ declaration: Node) throws {
        guard ["VarDecl", "DecompositionDecl"].contains(declaration.kind), declaration[.storageClass] != "extern" else {
            return
        }
        try declaration.requireKnownAttributes()
        let initializer = declaration.inner.first
        if declaration.isReference, let initializer {

            places[ObjectIdentifier(declaration)] = try place(initializer)
        } else {
            let place = try memory.allocate(declaration.type(), for: declaration)
            places[ObjectIdentifier(declaration)] = place
            try leaveUnset(declaration, at: place)
            guard let initializer else { return }
            try initialize(place, with: initializer)
            if !initializer.isDefaultConstruction, !declaration.flag(.isImplicit), !declaration.name.isEmpty {
                try trace(declaration, in: place)
            }
        }
    }

    /// Lets an instrument fill a variable that nothing initialises. A large array is left, since it would grow the code.
    private func leaveUnset(_ declaration: Node, at place: Place) throws {
        let initializer = declaration.inner.first
        guard let instrument = math.instrument, let count = declaration.type().plainScalarCount, count <= 64,
            initializer.map({ $0.isDefaultConstruction && !$0.flag(.list) && declaration[.initStyle] == "call" })
                ?? true
        else { return }
        let outer = builder.place
        builder.place = declaration.place
        defer { builder.place = outer }
        guard let garbage = instrument.unset(declaration.name) else { return }
        try memory.store(
            memory.load(place, for: declaration).map { garbage.converted(to: $0.kind) }, in: place, for: declaration)
    }

    /// Lowers the declarations that may come before a condition, and returns the parts after them.
    private func lowerPreamble(of statement: Node) throws -> [Node] {
        let count = [statement.flag(.hasInit), statement.flag(.hasVar)].count { $0 }
        try statement.inner.prefix(count).forEach(lower)
        return Array(statement.inner.dropFirst(count))
    }

    private func lowerIf(_ statement: Node) throws {
        let parts = try lowerPreamble(of: statement)
        try condition(parts[0], of: "if").branch { isTrue in
            try isTrue ? lower(parts[1]) : parts.dropFirst(2).forEach(lower)
        }
    }

    private func lowerLoop(
        _ loop: Node, before: [Node] = [], test: Node? = nil, body: [Node], step: Node? = nil, finalTest: Node? = nil
    ) throws {
        let outer = frame
        defer { frame = outer }
        func leave(_ label: Label, unless test: Node?) throws {
            guard let test, !test.kind.isEmpty else { return }
            let continues = try loop.kind.contains("For") ? scalar(test) : condition(test, of: "while")
            continues.branch { isTrue in
                if !isTrue { builder.exit(label) }
            }
        }
        let watermark = memory.watermark
        // A pointer may gain a target late in the body, and be dereferenced early in the next iteration. So the loop is
        // lowered again until its pointers' targets stop growing.
        try builder.retrying {
            let known = memory.targetCount(before: watermark)
            try builder.loop(at: loop.place ?? SourcePlace(file: loop.unit.path)) { label, _ in
                try before.forEach(lower)
                try leave(label, unless: test)
                try builder.scope { iteration in
                    frame.breakLabel = label
                    frame.continueLabel = iteration
                    try body.forEach(lower)
                    return []
                }
                try step.map(lower)
                try leave(label, unless: finalTest)
                return []
            }
            return memory.targetCount(before: watermark) == known
        }
    }

    /// Lowers a `switch` as a row of branches. Each group of statements is entered by its own labels, or by
    /// fallthrough.
    private func lowerSwitch(_ statement: Node) throws {
        let parts = try lowerPreamble(of: statement)
        let chosen = try condition(parts[0], of: "switch")
        var groups: [(matches: Term, isDefault: Bool, statements: [Node])] = []
        for var child in parts[1].kind == "CompoundStmt" ? parts[1].inner : [parts[1]] {
            if child.isCaseLabel { groups.append((math.constant(0, as: .bool), false, [])) }
            while child.isCaseLabel {
                guard child.inner.count <= 2 else { throw child.unsupported("a range of cases") }
                if child.kind == "DefaultStmt" {
                    groups[groups.count - 1].isDefault = true
                } else {
                    let label = try scalar(child.inner[0]).converted(to: chosen.kind)
                    groups[groups.count - 1].matches = groups[groups.count - 1].matches | chosen.equals(label)
                }
                child = child.inner[child.inner.count - 1]
            }
            // C++ lets later cases see a variable only if it has no initialiser.
            let isShared =
                child.kind == "DeclStmt" && child.inner.allSatisfy { $0.inner.allSatisfy(\.isDefaultConstruction) }
            if isShared {
                try lower(child)
            } else if !groups.isEmpty {
                groups[groups.count - 1].statements.append(child)
            }
        }
        let matchesNone = ~groups.reduce(math.constant(0, as: .bool)) { $0 | $1.matches }
        let fallsThrough = try memory.allocate(.scalar(.bool), for: statement)
        let outer = frame
        defer { frame = outer }
        try builder.scope { label in
            frame.breakLabel = label
            for (matches, isDefault, statements) in groups {
                let fell = try memory.load(fallsThrough, for: statement).terms[0]
                let isEntered = fell | (isDefault ? matches | matchesNone : matches)
                try isEntered.ifTrue {
                    try statements.forEach(lower)
                    try memory.store(.scalar(math.constant(1, as: .bool)), in: fallsThrough, for: statement)
                }
            }
            return []
        }
    }
}

extension Node {
    fileprivate var isCaseLabel: Bool { kind == "CaseStmt" || kind == "DefaultStmt" }
    fileprivate var isDefaultConstruction: Bool { kind == "CXXConstructExpr" && inner.isEmpty }
}

extension MetalType {
    /// How many numbers it has, if it has nothing else and no constructor or default sets any.
    fileprivate var plainScalarCount: Int? {
        switch self {
        case .scalar: return 1
        case .array(let element, let count): return element.plainScalarCount.map { $0 * count }
        case .record(let record):
            let hasConstructor = record.node.inner.contains { $0.kind == "CXXConstructorDecl" && !$0.flag(.isImplicit) }
            guard !hasConstructor, !record.isUnion, record.node.fields.allSatisfy(\.inner.isEmpty),
                !record.node.fields.isEmpty
            else { return nil }
        case .vector, .matrix: break
        default: return nil
        }
        let counts = (parts ?? []).map(\.plainScalarCount)
        return counts.contains(nil) ? nil : counts.reduce(0) { $0 + $1! }
    }
}
