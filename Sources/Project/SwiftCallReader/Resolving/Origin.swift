import SwiftSyntax

/// An expression that a value may come from, with the context gathered while following it.
struct Origin {
    /// Which alternative has been taken at each point that has several: a function's callers, a type's instances, an
    /// array's elements. Values that are followed under the same choices belong together.
    typealias Choices = [SyntaxIdentifier: Int]

    var expression: ExprSyntax
    /// The type that is expected or declared, which gives `.init(...)` and `.default` their meaning.
    var type: String?
    /// The arguments of the enclosing functions and closures, by parameter.
    var passed: [SyntaxIdentifier: Origin] = [:]
    /// The enclosing member's `self`, if the member was reached through an instance. It has one element or none.
    var receiver: [Origin] = []
    var choices = Choices()
    /// False if the value depends on a variable, or on a condition that could not be decided.
    var isFixed = true
    /// Whether it has passed through a `var`, where a method may have changed it.
    var isMutable = false
    /// The ranges of the sliders that are bound to a variable that the value passes through.
    var sliders: [ExprSyntax] = []
    /// Where the expression would stand, if the source leaves it implicit.
    private var anchor: Syntax?

    var place: Syntax { anchor ?? Syntax(expression) }

    /// A reference that is not written, such as the `self` before a member's name.
    func implicit(_ name: String, at node: Syntax? = nil) -> Origin {
        var origin = part(DeclReferenceExprSyntax(baseName: .identifier(name)))
        origin.anchor = node ?? place
        return origin
    }

    /// Another expression in the same function context.
    func part(_ expression: some ExprSyntaxProtocol, as type: String? = nil) -> Origin {
        var origin = Origin(expression, as: type)
        origin.passed = passed
        origin.receiver = receiver
        origin.choices = choices
        if expression.id == self.expression.id { origin.anchor = anchor }
        return origin
    }

    /// The next step towards the same value.
    func step(to next: some ExprSyntaxProtocol, as type: String?, isFixed: Bool = true) -> Origin {
        var origin = self
        if next.id != expression.id { origin.anchor = nil }
        origin.expression = ExprSyntax(next)
        origin.type = type
        origin.isFixed = self.isFixed && isFixed
        return origin
    }

    /// The next step, into the function context of `other`.
    func step(into other: Origin, as type: String? = nil) -> Origin {
        var origin = step(to: other.expression, as: type ?? other.type, isFixed: other.isFixed)
        origin.anchor = other.anchor
        origin.passed = other.passed
        origin.receiver = other.receiver
        origin.choices.merge(other.choices) { own, _ in own }
        return origin
    }

    /// A value that cannot be followed any further.
    func unknown(as type: String?) -> Origin { step(to: MissingExprSyntax(), as: type, isFixed: false) }

    /// The same, under the choices that led to `other`.
    func assuming(_ other: Origin) -> Origin {
        var origin = self
        origin.choices = other.choices
        return origin
    }

    /// One origin for each alternative, unless one has been chosen at `point` already.
    func choosing<Alternative>(among alternatives: [Alternative], at point: some SyntaxProtocol) -> [(
        Origin, Alternative
    )] {
        if let chosen = choices[point.id], alternatives.indices.contains(chosen) {
            return [(self, alternatives[chosen])]
        }
        return alternatives.enumerated().map { number, alternative in
            var origin = self
            origin.choices[point.id] = number
            return (origin, alternative)
        }
    }

    var call: FunctionCallExprSyntax? { expression.as(FunctionCallExprSyntax.self) }
    /// Whether a caller on the way to it is under a condition that could not be decided.
    var isInDoubt: Bool { choices.values.contains(Self.undecided) }
    /// The choice that is recorded at such a caller.
    static let undecided = -1

    var isUnknown: Bool { expression.is(MissingExprSyntax.self) }
}

extension Origin {
    init(_ expression: some ExprSyntaxProtocol, as type: String? = nil) {
        self.expression = ExprSyntax(expression)
        self.type = type
    }

    /// Whether it is `.name` or `Type.name`.
    func isConstant(_ name: String) -> Bool {
        let isMemberOfType = expression.isImplicitMember || expression.base?.lastName?.name.first?.isUppercase == true
        return isMemberOfType && expression.lastName?.name == name
    }

    /// The two sides, if it applies one of these operators.
    func operands(of symbols: String...) -> (left: Origin, symbol: String, right: Origin)? {
        guard let operation = expression.as(InfixOperatorExprSyntax.self), symbols.contains(operation.symbol) else {
            return nil
        }
        return (part(operation.leftOperand, as: type), operation.symbol, part(operation.rightOperand, as: type))
    }

    /// A call's arguments, in order.
    var arguments: [Origin] { call?.arguments.map { part($0.expression) } ?? [] }

    /// What a method is called on, or a member is read from.
    var base: Origin? { (call?.calledExpression ?? expression).base.map { part($0) } }

    /// The name of the function that it calls, or of the member or variable that it reads.
    var name: String? { call?.name ?? expression.lastName?.name }
}

extension [Origin] {
    /// The origin, if there can be no other.
    var fixed: Origin? { count == 1 && self[0].isFixed ? self[0] : nil }
}
