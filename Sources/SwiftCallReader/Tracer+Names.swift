import SwiftSyntax

extension Tracer {
    /// What a name or a member refers to.
    func declarations(of start: Origin) -> [Declaration] {
        let node = start.expression
        guard let name = node.lastName?.name else { return [] }
        if let base = node.base { return members(named: name, of: start.part(base)) }
        guard node.isImplicitMember else { return index.declarations(named: name, at: node) }
        return start.type.map { index.members(named: name, of: index.type(named: $0, at: node) ?? $0, from: node) }
            ?? []
    }

    func members(named name: String, of base: Origin) -> [Declaration] {
        let namedType = type(namedBy: base.expression)
        guard let type = namedType ?? type(of: base) else { return [] }
        return index.members(named: name, of: type, from: base.expression).filter { member in
            // `self` is a type in a static function, and an enum's cases are static without saying so.
            if case .opaque = member.kind { return true }
            return base.expression.lastName?.text == "self" || member.isStatic == (namedType != nil)
        }
    }

    /// The full name of the type that the expression spells, if it does.
    func type(namedBy node: ExprSyntax) -> String? {
        guard let name = node.lastName?.name, !node.isImplicitMember else { return nil }
        guard let base = node.base else { return index.type(named: name, at: node) }
        return base.lastName?.text == "SwiftUI" ? name : type(namedBy: base).flatMap { index.type([$0, name]) }
    }

    /// The full name of a value's type, where it is declared or plain from an initialiser.
    func type(of value: Origin) -> String? {
        guard let origin = origins(of: value).first else { return nil }
        let node = origin.expression
        if node.is(DeclReferenceExprSyntax.self), node.lastName?.text == "self" { return node.enclosingType }
        if let name = origin.type {
            return index.type(named: name, at: node.parent == nil ? value.expression : node) ?? name
        }
        guard let callee = origin.call?.calledExpression else { return nil }
        return (callee.lastName?.text == "init" ? callee.base : callee).flatMap(type(namedBy:))
    }

    /// The values that its own file assigns to a variable.
    func assigned(to variable: Declaration) -> [ExprSyntax] {
        index.assignments[variable.name, default: []].filter { refers($0.leftOperand, to: variable) }.map(
            \.rightOperand)
    }

    func slider(setting variable: Declaration) -> FunctionCallExprSyntax? {
        let sliders = index.sliders[variable.name, default: []].filter {
            $0.arguments[label: "value"].map { refers($0, to: variable) } == true
        }
        return sliders.count == 1 ? sliders[0] : nil
    }

    /// Whether a subclass or a conforming type may have its own.
    func isReplaceable(_ member: Declaration) -> Bool {
        index.openTypes.contains(member.node.enclosingType)
            && member.modifiers.isDisjoint(with: ["private", "fileprivate", "final", "static"])
    }

    /// Such a constant is as good as written where it is used.
    func isLocalUsedOnce(_ constant: Declaration) -> Bool {
        guard let block = constant.node.parent?.parent?.parent?.parent, block.kind == .codeBlockItemList,
            block.parent?.kind != .sourceFile, block.parent?.kind != .ifConfigClause
        else { return false }
        return block.tokens(viewMode: .sourceAccurate).count { $0.text == constant.name } == 2
    }

    /// Only `x` and `self.x` are recognised.
    private func refers(_ node: ExprSyntax, to variable: Declaration) -> Bool {
        guard node.root.id == variable.node.root.id else { return false }
        guard let base = node.base else {
            return index.declarations(named: variable.name, at: node).contains { $0.node.id == variable.node.id }
        }
        return base.lastName?.text == "self" && node.enclosingType == variable.node.enclosingType
    }
}
