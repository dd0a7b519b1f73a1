import SwiftSyntax

/// A backward data-flow analysis on syntax alone. It follows an expression through names, conditions, functions, their
/// callers and instances' properties, to the expressions that give its value.
final class ExpressionResolver {

    let index: SourceIndex
    /// Whether a branch is left out when its condition is known to fail.
    var decidesConditions = true
    /// Whether the conditions around a caller count too. They do for a shader's name, which callers often pick a modifier by.
    var decidesAtCallers = false
    private var stepsLeft = 0
    /// The declarations being resolved, to detect cycles.
    var resolving: Set<SyntaxIdentifier> = []

    // Memos, which keep the whole analysis linear.
    var knownDeclarations: [SyntaxIdentifier: [SwiftDeclaration]] = [:]
    var knownTypes: [SyntaxIdentifier: String?] = [:]
    /// By a name, and then by the declaration of that name that they refer to.
    var knownCallers: [String: [SyntaxIdentifier: [FunctionCallExprSyntax]]] = [:]
    var knownInstances: [String: [SyntaxIdentifier: [FunctionCallExprSyntax]]] = [:]
    var knownChanges: [[AnyHashable]: [SyntaxIdentifier: [SourceIndex.Change]]] = [:]

    init(_ index: SourceIndex) { self.index = index }

    var isOutOfSteps: Bool { stepsLeft <= 0 }

    /// Runs a query with a step budget of its own, and leaves any query around it as it was. The budget is needed since
    /// constants built on constants can take exponential time.
    func query<Answer>(steps: Int = 20_000, _ body: (ExpressionResolver) -> Answer) -> Answer {
        let outer = (stepsLeft, resolving, decidesAtCallers)
        defer { (stepsLeft, resolving, decidesAtCallers) = outer }
        decidesAtCallers = false
        stepsLeft = steps
        resolving = []
        return body(self)
    }

    /// The expressions that may give the value, with a variable's initial value first. An expression that cannot be
    /// followed is its own origin. There is none if conditions rule them all out.
    func origins(of start: Origin) -> [Origin] {
        stepsLeft -= 1
        guard !isOutOfSteps else { return [start.unknown(as: start.type)] }
        return operands(of: start)?.flatMap(origins) ?? element(readBy: start) ?? definitions(of: start) ?? [start]
    }

    /// Resolves the values of a declaration. Nil if the declaration refers to itself.
    func follow(_ values: @autoclosure () -> [Origin], into declaration: Syntax) -> [Origin]? {
        guard resolving.insert(declaration.id).inserted else { return nil }
        defer { resolving.remove(declaration.id) }
        return values().flatMap(origins)
    }

    /// The subexpressions whose value the expression passes on unchanged.
    private func operands(of start: Origin) -> [Origin]? {
        let node = start.expression
        func branches(_ results: [ExprSyntax]) -> [Origin]? {
            results.isEmpty ? nil : self.branches(results, within: Syntax(node), from: start)
        }
        switch node.kind {
        case .tupleExpr:
            let elements = node.cast(TupleExprSyntax.self).elements
            return elements.count == 1 ? elements.map { start.step(to: $0.expression, as: start.type) } : nil
        case .tryExpr, .awaitExpr, .forceUnwrapExpr, .optionalChainingExpr:
            return node.children(viewMode: .sourceAccurate).compactMap { $0.as(ExprSyntax.self) }.map {
                start.step(to: $0, as: start.type)
            }
        case .asExpr:
            let cast = node.cast(AsExprSyntax.self)
            return [start.step(to: cast.expression, as: cast.type.plainName)]
        case .ternaryExpr:
            let choice = node.cast(TernaryExprSyntax.self)
            return branches([choice.thenExpression, choice.elseExpression])
        case .ifExpr, .switchExpr: return branches(node.branchResults)
        case .infixOperatorExpr:
            guard let (left, _, right) = start.operands(of: "??") else { return nil }
            return origins(of: start.step(into: left)).flatMap { value -> [Origin] in
                let fallback = start.assuming(value).step(into: right)
                switch identity(of: value) {
                case .absent: return [fallback]
                case nil: return [value, fallback.step(to: fallback.expression, as: fallback.type, isFixed: false)]
                default: return [value]
                }
            }
        case .functionCallExpr:
            // A property wrapper holds what it is given.
            let isWrapper =
                ["State", "StateObject", "ObservedObject", "Bindable"].contains(start.name)
                || start.name == "constant" && start.base == nil
            return isWrapper && start.arguments.count == 1
                ? [start.step(into: start.arguments[0], as: start.type)] : nil
        default: return nil
        }
    }
}
