import SwiftSyntax

extension SourceIndex {
    /// A place where a variable is assigned, appended to, bound to a control or passed `inout`.
    struct Change {
        let target: ExprSyntax
        /// What is assigned, if it is a plain assignment.
        private(set) var value: ExprSyntax?
        private(set) var appended: (value: ExprSyntax, isList: Bool)?
        /// The range that is given beside a binding, as it is to a `Slider` and to the views that wrap one.
        private(set) var slider: ExprSyntax?

        static let mutations: Set<String?> = [
            "append", "insert", "remove", "removeAll", "removeFirst", "removeLast", "popLast", "toggle",
        ]

        /// Whether it sets a property of the instance that is being made.
        var isInInitializer: Bool {
            value != nil && target.base?.isSelf != false
                && target.ancestors.first { [.initializerDecl, .closureExpr, .functionDecl].contains($0.kind) }?.kind
                    == .initializerDecl
        }

        init?(_ node: Syntax) {
            switch node.kind {
            case .infixOperatorExpr:
                let operation = node.cast(InfixOperatorExprSyntax.self)
                guard ["=", "+=", "-=", "*=", "/="].contains(operation.symbol) else { return nil }
                let element = operation.leftOperand.as(SubscriptCallExprSyntax.self)
                target = element?.calledExpression ?? operation.leftOperand
                guard element == nil else { return }
                if operation.symbol == "=" { value = operation.rightOperand }
                if operation.symbol == "+=" { appended = (operation.rightOperand, true) }
            case .inOutExpr: target = node.cast(InOutExprSyntax.self).expression
            case .functionCallExpr:
                let call = node.cast(FunctionCallExprSyntax.self)
                guard Self.mutations.contains(call.name), let base = call.calledExpression.base else { return nil }
                target = base
                if call.name == "append", let first = call.arguments.first {
                    appended = (first.expression, first.label != nil)
                }
            case .labeledExpr:
                target = node.cast(LabeledExprSyntax.self).expression
                guard
                    sequence(first: target, next: \.base).contains(where: {
                        $0.lastName.map { $0.text != $0.text.withoutProjection } == true
                    }),
                    let call = node.parent?.parent?.as(FunctionCallExprSyntax.self)
                else { return nil }
                let range = call.arguments.first {
                    ["in", "range", "bounds"].contains($0.label?.text)
                        || $0.expression.as(InfixOperatorExprSyntax.self)?.symbol == "..."
                }
                slider = range?.expression ?? (call.name == "Slider" ? ExprSyntax(NilLiteralExprSyntax()) : nil)
            default: return nil
            }
        }
    }
}
