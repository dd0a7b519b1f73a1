import SwiftSyntax

extension TokenSyntax {
    /// The identifier without backticks.
    var name: String { identifier?.name ?? text }
}

extension TypeSyntax {
    /// The type's name, without its module, its generic arguments or any marks.
    var plainName: String {
        if let optional = self.as(OptionalTypeSyntax.self) { return optional.wrappedType.plainName }
        if let existential = self.as(SomeOrAnyTypeSyntax.self) { return existential.constraint.plainName }
        if let array = self.as(ArrayTypeSyntax.self) { return "[\(array.element.plainName)]" }
        if let elements = self.as(TupleTypeSyntax.self)?.elements, elements.count == 1 {
            return elements.first!.type.plainName
        }
        if let generic = self.as(IdentifierTypeSyntax.self) { return generic.name.name }
        return String(trimmedDescription.filter { !"?! ".contains($0) }.trimmingPrefix("SwiftUI."))
    }
}

extension ExprSyntax {
    /// The `b` in `b` or `a.b`.
    var lastName: TokenSyntax? {
        (self.as(MemberAccessExprSyntax.self)?.declName ?? self.as(DeclReferenceExprSyntax.self))?.baseName
    }

    /// The `a` in `a.b`.
    var base: ExprSyntax? { self.as(MemberAccessExprSyntax.self)?.base }

    var isSelf: Bool { self.as(DeclReferenceExprSyntax.self)?.baseName.text == "self" }

    /// Whether it is an argument of a modifier that is given as `active:` or `identity:`.
    var isEndOfTransition: Bool {
        ["active", "identity"].contains(parent?.parent?.parent?.parent?.as(LabeledExprSyntax.self)?.label?.text)
    }

    /// Whether it is written as `[T]()`.
    var isEmptyArray: Bool {
        self.as(FunctionCallExprSyntax.self).map {
            $0.calledExpression.is(ArrayExprSyntax.self) && $0.arguments.isEmpty
        } ?? false
    }

    /// The results of the branches of an `if` or a `switch`.
    var branchResults: [ExprSyntax] {
        if let cases = self.as(SwitchExprSyntax.self)?.cases {
            return cases.flatMap { $0.as(SwitchCaseSyntax.self)?.statements.results ?? [] }
        }
        guard let choice = self.as(IfExprSyntax.self) else { return [] }
        let others = choice.elseBody?.as(CodeBlockSyntax.self)?.statements.results ?? []
        return choice.body.statements.results + others
            + [ExprSyntax(choice.elseBody?.as(IfExprSyntax.self))].compactMap(\.self)
    }

    /// Whether it is written as `.b`.
    var isImplicitMember: Bool { self.is(MemberAccessExprSyntax.self) && base == nil }
}

extension SyntaxProtocol {
    var ancestors: some Sequence<Syntax> { sequence(first: Syntax(self)) { $0.parent }.dropFirst() }

    func mentions(_ name: String) -> Bool { tokens(viewMode: .sourceAccurate).contains { $0.name == name } }

    /// Whether it is in no function, closure or list of parameters.
    var isMemberOrGlobal: Bool {
        let holders: [SyntaxKind] = [.memberBlock, .sourceFile]
        let scopes = holders + [.codeBlock, .closureExpr, .accessorBlock, .switchCase, .functionParameterList]
        return ancestors.first { scopes.contains($0.kind) }.map { holders.contains($0.kind) } ?? false
    }

    /// The protocol that an enclosing declaration asks of its generic parameter.
    func constraint(ofGenericParameter name: String) -> String? {
        ancestors.lazy.compactMap {
            $0.asProtocol((any WithGenericParametersSyntax).self)?.genericParameterClause?.parameters.first {
                $0.name.name == name
            }
        }
        .first?.inheritedType?.plainName
    }

    /// The name of the type that it declares or extends, within the types around it.
    var declaredTypeName: String? {
        switch kind {
        case .extensionDecl: Syntax(self).cast(ExtensionDeclSyntax.self).extendedType.plainName
        case .structDecl, .enumDecl, .classDecl, .actorDecl, .protocolDecl:
            Syntax(self).asProtocol((any NamedDeclSyntax).self)?.name.name
        default: nil
        }
    }

    /// The full name of the type that it is written in, which is empty outside any.
    var enclosingType: String { ancestors.compactMap { $0.declaredTypeName }.reversed().joined(separator: ".") }
}

extension CodeBlockItemListSyntax {
    /// The statements that are expressions, as the views of a stack are.
    var expressions: [ExprSyntax] { compactMap { $0.item.as(ExprSyntax.self) } }

    /// The expressions that a body with these statements can return.
    var results: [ExprSyntax] {
        if count == 1, let item = first?.item {
            // An `if` whose branches say `return` is a statement.
            if let value = item.as(ExprSyntax.self) ?? item.as(ExpressionStmtSyntax.self)?.expression,
                Self.returned(in: Syntax(value)).isEmpty
            {
                return [value]
            }
            if let branches = item.as(IfConfigDeclSyntax.self) { return branches.statements.flatMap(\.results) }
        }
        return Self.returned(in: Syntax(self))
    }

    private static func returned(in node: Syntax) -> [ExprSyntax] {
        if let statement = node.as(ReturnStmtSyntax.self) { return statement.expression.map { [$0] } ?? [] }
        if node.is(ClosureExprSyntax.self) || node.is(DeclSyntax.self) && !node.is(IfConfigDeclSyntax.self) {
            return []
        }
        return node.children(viewMode: .sourceAccurate).flatMap(returned)
    }
}

extension IfConfigDeclSyntax {
    var statements: [CodeBlockItemListSyntax] { clauses.compactMap { $0.elements?.as(CodeBlockItemListSyntax.self) } }
}

extension AccessorBlockSyntax {
    var getter: CodeBlockItemListSyntax? {
        accessors.as(CodeBlockItemListSyntax.self)
            ?? accessors.as(AccessorDeclListSyntax.self)?.first { $0.accessorSpecifier.text == "get" }?.body?.statements
    }
}
