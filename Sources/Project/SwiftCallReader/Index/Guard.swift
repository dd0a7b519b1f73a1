import SwiftSyntax

/// A condition that must hold, or must fail, for control to reach some code.
struct Guard {
    /// What is tested.
    enum Test {
        case expression(ExprSyntax)
        case isPresent(ExprSyntax)
        /// An `if let name`.
        case isNamedPresent(PatternSyntax)
        case matches(ExprSyntax, patterns: [PatternSyntax])
        case all([Test])
        case unknown
    }

    let test: Test
    let holds: Bool

    /// The outermost come first. With no `scope`, they are those of the whole function.
    static func all(before node: Syntax, within scope: Syntax?) -> [Guard] {
        var guards: [Guard] = []
        var inner = node
        while inner != scope, let outer = inner.parent, outer.kind != .memberBlockItem {
            guards = self.guards(of: inner, in: outer) + guards
            inner = outer
        }
        return guards
    }

    private static func guards(of inner: Syntax, in outer: Syntax) -> [Guard] {
        switch outer.kind {
        case .ifExpr where inner.kind != .conditionElementList:
            let choice = outer.cast(IfExprSyntax.self)
            return [Guard(test: Test(choice.conditions), holds: choice.body.id == inner.id)]
        case .ternaryExpr where outer.cast(TernaryExprSyntax.self).condition.id != inner.id:
            let choice = outer.cast(TernaryExprSyntax.self)
            return [Guard(test: .expression(choice.condition), holds: choice.thenExpression.id == inner.id)]
        case .guardStmt where inner.kind == .codeBlock:
            return [Guard(test: Test(outer.cast(GuardStmtSyntax.self).conditions), holds: false)]
        case .forStmt where inner.kind == .codeBlock:
            return outer.cast(ForStmtSyntax.self).whereClause.map {
                [Guard(test: .expression($0.condition), holds: true)]
            } ?? []
        case .switchCaseList: return guards(ofCase: inner, in: outer.cast(SwitchCaseListSyntax.self))
        case .codeBlockItemList where outer.parent?.kind != .sourceFile:
            return outer.cast(CodeBlockItemListSyntax.self).prefix { $0.id != inner.id }.compactMap(earlyExit)
        default: return []
        }
    }

    private static func guards(ofCase own: Syntax, in list: SwitchCaseListSyntax) -> [Guard] {
        guard let subject = list.parent?.as(SwitchExprSyntax.self)?.subject,
            let label = own.as(SwitchCaseSyntax.self)?.label
        else {
            return [Guard(test: .unknown, holds: true)]
        }
        func test(_ items: [SwitchCaseItemSyntax]) -> Test {
            .all(
                [.matches(subject, patterns: items.map(\.pattern))]
                    + items.compactMap(\.whereClause).map { _ in .unknown })
        }
        if let items = label.as(SwitchCaseLabelSyntax.self)?.caseItems {
            return [Guard(test: test(Array(items)), holds: true)]
        }
        let others = list.compactMap { $0.as(SwitchCaseSyntax.self)?.label.as(SwitchCaseLabelSyntax.self)?.caseItems }
        return [Guard(test: test(Array(others.joined())), holds: false)]
    }

    /// What the statements after a `guard`, or after an `if` that returns, can count on.
    private static func earlyExit(_ statement: CodeBlockItemSyntax) -> Guard? {
        if let conditions = statement.item.as(GuardStmtSyntax.self)?.conditions {
            return Guard(test: Test(conditions), holds: true)
        }
        guard let choice = statement.item.as(ExpressionStmtSyntax.self)?.expression.as(IfExprSyntax.self),
            let last = choice.body.statements.last?.item.kind, [.returnStmt, .continueStmt, .throwStmt].contains(last)
        else { return nil }
        return Guard(test: Test(choice.conditions), holds: false)
    }
}

extension Guard.Test {
    fileprivate init(_ conditions: ConditionElementListSyntax) {
        self = .all(
            conditions.map { element in
                switch element.condition {
                case .expression(let condition): .expression(condition)
                case .matchingPattern(let match): .matches(match.initializer.value, patterns: [match.pattern])
                case .optionalBinding(let binding):
                    binding.initializer.map { .isPresent($0.value) } ?? .isNamedPresent(binding.pattern)
                default: .unknown
                }
            })
    }
}

extension PatternSyntax {
    /// The case or the literal that it matches, as `ExpressionResolver.Identity` spells it.
    var constantName: String? {
        if let binding = self.as(ValueBindingPatternSyntax.self) { return binding.pattern.constantName }
        guard let value = self.as(ExpressionPatternSyntax.self)?.expression else { return nil }
        if let text = value.as(StringLiteralExprSyntax.self) { return text.plainText.map { "\"" + $0 } }
        if value.is(IntegerLiteralExprSyntax.self) || value.is(BooleanLiteralExprSyntax.self) {
            return value.trimmedDescription
        }
        let member = value.as(FunctionCallExprSyntax.self)?.calledExpression ?? value
        return member.is(MemberAccessExprSyntax.self) && member.lastName?.name != "some" ? member.lastName?.name : nil
    }
}
