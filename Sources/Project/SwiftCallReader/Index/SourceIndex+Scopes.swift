import SwiftSyntax

extension SourceIndex {
    /// Looks up a bare name from `node`. Overloads and the branches of an `#if` give several results.
    func declarations(named name: String, at node: some SyntaxProtocol) -> [SwiftDeclaration] {
        if name.hasPrefix("$"), let position = Int(name.dropFirst()),
            let closure = node.ancestors.lazy.compactMap({ $0.as(ClosureExprSyntax.self) }).first
        {
            return [SwiftDeclaration(name, .closureParameter(closure, position: position), at: node)]
        }
        var inner = Syntax(node)
        while let scope = inner.parent {
            let found =
                scope.declaredTypeName == nil
                ? Self.locals(named: name, in: scope, seenFrom: inner)
                : members(named: name, of: inner.enclosingType, from: node)
            if !found.isEmpty { return found }
            inner = scope
        }
        return members(named: name, of: "", from: node)
    }

    private static func locals(named name: String, in scope: Syntax, seenFrom inner: Syntax) -> [SwiftDeclaration] {
        func opaque(_ pattern: (some SyntaxProtocol)?) -> [SwiftDeclaration] {
            guard let pattern, pattern.id != inner.id, pattern.mentions(name) else { return [] }
            return [SwiftDeclaration(name, .opaque, at: pattern)]
        }
        func parameter(_ clause: FunctionParameterClauseSyntax) -> [SwiftDeclaration] {
            clause.parameters.compactMap {
                guard ($0.secondName ?? $0.firstName).name == name else { return nil }
                return SwiftDeclaration(name, .parameter(default: $0.defaultValue?.value), at: $0, type: $0.type)
            }
        }
        let isInBody = inner.kind == .codeBlock
        switch scope.kind {
        case .codeBlockItemList where scope.parent?.kind != .sourceFile:
            return statements(declaring: name, in: scope.cast(CodeBlockItemListSyntax.self), seenFrom: inner)
        case .functionDecl where isInBody:
            return parameter(scope.cast(FunctionDeclSyntax.self).signature.parameterClause)
        case .initializerDecl where isInBody:
            return parameter(scope.cast(InitializerDeclSyntax.self).signature.parameterClause)
        case .subscriptDecl: return parameter(scope.cast(SubscriptDeclSyntax.self).parameterClause)
        case .conditionElementList: return bound(name, by: scope.cast(ConditionElementListSyntax.self), before: inner)
        case .ifExpr where scope.cast(IfExprSyntax.self).body.id == inner.id:
            return bound(name, by: scope.cast(IfExprSyntax.self).conditions, before: inner)
        case .whileStmt where isInBody:
            return bound(name, by: scope.cast(WhileStmtSyntax.self).conditions, before: inner)
        case .forStmt where isInBody:
            let loop = scope.cast(ForStmtSyntax.self)
            guard loop.pattern.mentions(name) else { return [] }
            let member = loop.pattern.as(TuplePatternSyntax.self).flatMap {
                Array($0.elements).firstIndex { $0.mentions(name) }
            }
            return [SwiftDeclaration(name, .element(of: loop.sequence, member: member), at: loop.pattern)]
        case .switchCase: return opaque(scope.cast(SwitchCaseSyntax.self).label)
        case .catchClause: return opaque(scope.cast(CatchClauseSyntax.self).catchItems)
        case .closureExpr:
            let closure = scope.cast(ClosureExprSyntax.self)
            guard inner.kind != .closureSignature else { return [] }
            if let position = closure.parameters.firstIndex(where: { $0.name.name == name }) {
                let (token, type) = closure.parameters[position]
                return [SwiftDeclaration(name, .closureParameter(closure, position: position), at: token, type: type)]
            }
            let renamed = closure.signature?.capture?.items.first { $0.initializer != nil && $0.name.name == name }
            return renamed.map { [SwiftDeclaration(name, .constant($0.initializer?.value), at: $0)] } ?? []
        default: return []
        }
    }

    private static func statements(
        declaring name: String, in block: CodeBlockItemListSyntax, seenFrom inner: Syntax
    ) -> [SwiftDeclaration] {
        var found: [SwiftDeclaration] = []
        for statement in block {
            // Only a function can be used above its declaration.
            guard statement.position < inner.position || statement.item.is(FunctionDeclSyntax.self) else { continue }
            if let conditions = statement.item.as(GuardStmtSyntax.self)?.conditions {
                let unwrapped = bound(name, by: conditions, before: inner)
                if !unwrapped.isEmpty { found = unwrapped }
            } else {
                found += SwiftDeclaration.all(in: Syntax(statement.item)).filter { $0.name == name }
            }
        }
        return found
    }

    private static func bound(_ name: String, by list: ConditionElementListSyntax, before inner: Syntax)
        -> [SwiftDeclaration]
    {
        for element in list.reversed() where element.position < inner.position {
            if let binding = element.condition.as(OptionalBindingConditionSyntax.self), binding.pattern.mentions(name) {
                let isConstant = binding.bindingSpecifier.text == "let"
                let isPlain = isConstant && binding.pattern.is(IdentifierPatternSyntax.self)
                // `if let x` refers to the outer `x`.
                if isPlain, binding.initializer == nil { continue }
                return [SwiftDeclaration(name, isPlain ? .constant(binding.initializer?.value) : .opaque, at: binding)]
            }
            if element.condition.as(MatchingPatternConditionSyntax.self)?.pattern.mentions(name) == true {
                return [SwiftDeclaration(name, .opaque, at: element)]
            }
        }
        return []
    }
}
