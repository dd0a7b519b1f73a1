import TestSupport

/// Writes a Metal function of three uints, and its helpers, out of nested control flow.
///
/// Every loop is bounded, and no expression has two side effects without an order, so each program has one meaning.
struct RandomProgram {
    private struct Scope {
        var depth: Int
        /// Names that nothing assigns to, and that so stay as uniform as they began.
        var constants = ["a", "b", "c"]
        var canBreak = false
        var canContinue = false

        func nested(inLoopOver counter: String? = nil) -> Scope {
            var inner = self
            inner.depth -= 1
            if let counter {
                inner.constants.append(counter)
                (inner.canBreak, inner.canContinue) = (true, true)
            }
            return inner
        }
    }

    let name: String
    private(set) var source = ""
    private var random: SeededGenerator
    private var helpers: [String] = []
    private var statementsLeft = 0
    private var counterCount = 0

    init(seed: Int) {
        name = "program\(seed)"
        random = SeededGenerator(seed: seed)
        for index in 0..<2 {
            let helper = "\(name)Helper\(index)"
            function(
                "static uint \(helper)(thread uint &p, thread uint &q, uint a, uint b, uint c)", locals: "", depth: 2,
                statements: 4)
            helpers.append(helper)
        }
        function("uint \(name)(uint a, uint b, uint c)", locals: "p = a, q = b, ", depth: 5, statements: 22)
    }

    private static let result = "fold(uint4(p, q, r, trail)) + fold(uint4(list[0], list[1], list[2], list[3]))"

    private mutating func function(_ signature: String, locals: String, depth: Int, statements: Int) {
        statementsLeft = statements
        var body = ["uint \(locals)r = c, trail = 0, list[4] = {1, c};"]
        while statementsLeft > 0 { body += statement(Scope(depth: depth)) }
        source += braced(signature, body + ["return \(Self.result);"]).joined(separator: "\n") + "\n\n"
    }

    private func braced(_ head: String, _ body: [String], tail: String = "") -> [String] {
        [head + " {"] + body.map { "    " + $0 } + ["}" + tail]
    }

    private mutating func below(_ limit: Int) -> Int { Int.random(in: 0..<limit, using: &random) }
    private mutating func pick(_ choices: [String]) -> String { choices[below(choices.count)] }

    // MARK: Statements

    /// Starts by leaving a mark, so that the path taken shows in the result.
    private mutating func block(_ scope: Scope) -> [String] {
        var lines = ["trail = fold(trail, \(below(1000)));"]
        for _ in 0...below(3) where statementsLeft > 0 { lines += statement(scope) }
        return lines
    }

    private mutating func statement(_ scope: Scope) -> [String] {
        statementsLeft -= 1
        switch below(scope.depth > 0 ? 12 : 5) {
        case 0, 1: return [assignment(scope) + ";"]
        case 2: return ["{ uint got = \(effect(scope)); trail += got; }"]
        case 3, 4: return braced("if (\(condition(scope)))", [assignment(scope) + ";", jump(scope)])
        case 5: return braced("if (\(condition(scope)))", block(scope.nested()))
        case 6, 7:
            return braced("if (\(condition(scope)))", block(scope.nested())) + braced("else", block(scope.nested()))
        case 8: return switchStatement(scope)
        default: return loop(scope)
        }
    }

    private mutating func jump(_ scope: Scope) -> String {
        let loopJumps = (scope.canBreak ? ["break;"] : []) + (scope.canContinue ? ["continue;"] : [])
        if !loopJumps.isEmpty && below(5) > 0 { return pick(loopJumps) }
        // Rare enough that most pixels go on to the rest of the function.
        return "if (\(operand(scope)) % 5 == \(below(5))) return \(Self.result) + \(below(1000));"
    }

    private mutating func loop(_ scope: Scope) -> [String] {
        counterCount += 1
        let counter = "n\(counterCount)"
        let bound = below(3) == 0 ? "\(2 + below(3))" : "\(value(scope)) % 5"
        let body = block(scope.nested(inLoopOver: counter))
        let start = ["uint \(counter) = 0;"]
        let end = ["trail += \(counter);"]
        switch below(5) {
        case 0: return start + braced("while (\(counter)++ < 4 && \(condition(scope)))", body) + end
        case 1: return start + braced("do", body, tail: " while (++\(counter) < \(bound));") + end
        case 2: return start + braced("while (true)", ["if (\(counter)++ >= \(bound)) break;"] + body) + end
        default: return braced("for (uint \(counter) = 0; \(counter) < \(bound); \(counter)++)", body)
        }
    }

    private mutating func switchStatement(_ scope: Scope) -> [String] {
        var inner = scope.nested()
        inner.canBreak = true
        var lines: [String] = []
        for label in ["case 0:", "case 1:", "case 2: case 4:", "default:"].shuffled(using: &random).dropFirst(below(2))
        {
            lines += braced(label, block(inner) + (below(2) == 0 ? [] : [below(3) == 0 ? jump(inner) : "break;"]))
        }
        return braced("switch (\(value(scope)) % 5)", lines)
    }

    // MARK: Expressions with side effects

    private mutating func assignment(_ scope: Scope) -> String {
        "\(variable(scope)) \(pick(["=", "+=", "^=", "-="])) \(value(scope))"
    }

    private mutating func effect(_ scope: Scope) -> String {
        switch below(helpers.isEmpty ? 3 : 5) {
        case 0: return "(\(assignment(scope)))"
        case 1: return "\(variable(scope))++"
        case 2: return "(\(test(scope)) ? (\(assignment(scope))) : (\(assignment(scope)), \(value(scope))))"
        default:
            let arguments = [variable(scope), variable(scope), operand(scope), operand(scope), operand(scope)]
            return "\(pick(helpers))(\(arguments.joined(separator: ", ")))"
        }
    }

    private mutating func condition(_ scope: Scope) -> String {
        switch below(8) {
        case 0: "(\(test(scope)) && \(effect(scope)) % 3 != 0)"
        case 1: "(\(test(scope)) || \(effect(scope)) % 3 == 0)"
        case 2: "(\(test(scope)) \(pick(["&&", "||"])) !\(condition(scope)))"
        default: test(scope)
        }
    }

    // MARK: Expressions without

    private mutating func test(_ scope: Scope) -> String {
        "(\(value(scope)) % \(3 + below(3)) \(pick(["==", "!=", "<", ">="])) \(1 + below(2)))"
    }

    private mutating func value(_ scope: Scope) -> String {
        switch below(5) {
        case 0, 1: operand(scope)
        case 2: "(\(operand(scope)) \(pick(["*", "+", ">>", "/"])) \(1 + below(3))u)"
        default: "(\(operand(scope)) \(pick(["+", "-", "^", "*", "|"])) \(operand(scope)))"
        }
    }

    private mutating func operand(_ scope: Scope) -> String { below(3) == 0 ? variable(scope) : pick(scope.constants) }

    private mutating func variable(_ scope: Scope) -> String {
        below(4) == 0 ? "list[\(operand(scope)) % 4]" : pick(["p", "q", "r"])
    }
}
