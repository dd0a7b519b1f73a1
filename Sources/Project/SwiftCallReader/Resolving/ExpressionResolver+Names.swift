import SwiftSyntax

extension ExpressionResolver {
    /// A declaration, with the context in which to read it.
    typealias Target = (declaration: SwiftDeclaration, context: Origin)

    /// The declarations that a name or a member access refers to, by its static type.
    func declarations(of start: Origin) -> [SwiftDeclaration] {
        let node = start.expression
        guard node.parent != nil, !node.isImplicitMember else { return lookUp(start) }
        if let known = knownDeclarations[node.id] { return known }
        let found = lookUp(start)
        // A base's type may be unknown only because it is being worked out.
        if !found.isEmpty || node.base == nil { knownDeclarations[node.id] = found }
        return found
    }

    private func lookUp(_ start: Origin) -> [SwiftDeclaration] {
        let node = start.expression
        guard let name = node.lastName?.name.withoutProjection else { return [] }
        if let base = node.base { return members(named: name, of: start.part(base)) }
        guard node.isImplicitMember else { return index.declarations(named: name, at: start.place) }
        guard let type = start.type else { return [] }
        return index.members(named: name, of: index.type(named: type, at: node) ?? type, from: node)
    }

    /// As `declarations`, with a member taken from each instance's own type.
    func targets(of start: Origin) -> [Target] {
        guard let name = start.name?.withoutProjection else { return [] }
        if let base = start.base { return targets(named: name, of: base, from: start) }
        let found = declarations(of: start)
        guard let first = found.first, first.isInstanceMember, !start.expression.isImplicitMember else {
            return found.map { ($0, start) }
        }
        return dispatching(found, on: start.implicit("self"), from: start)
    }

    func targets(named name: String, of base: Origin, from start: Origin) -> [Target] {
        dispatching(members(named: name, of: base), on: base, from: start)
    }

    private func dispatching(_ members: [SwiftDeclaration], on base: Origin, from start: Origin) -> [Target] {
        func target(_ member: SwiftDeclaration, on instance: Origin) -> Target {
            var context = start.assuming(instance)
            context.isFixed = start.isFixed && instance.isFixed
            context.receiver = member.isInstanceMember ? [instance] : []
            return (member, context)
        }
        guard let first = members.first, first.isInstanceMember, index.isOverridable(first) else {
            return members.map { target($0, on: base) }
        }
        return origins(of: base).flatMap { instance -> [Target] in
            let known = ownType(of: instance)
            let types = known.map { [$0] } ?? index.subtypes(of: first.owner)
            // A subclass that these files do not have may override it.
            guard !types.isEmpty else { return [(first.opaque, start)] }
            return instance.choosing(among: types, at: first.node.parent ?? first.node).flatMap { chosen, type in
                index.members(named: first.name, of: type, from: first.node).map {
                    target($0, on: known == nil ? chosen.unknown(as: type).asFixed : instance)
                }
            }
        }
    }

    private func members(named name: String, of base: Origin) -> [SwiftDeclaration] {
        guard ["init", "subscript"].contains(name) || index.mayHave(name, as: .member) else { return [] }
        let namedType = type(namedBy: base.expression)
        guard let type = namedType ?? type(of: base) else { return [] }
        return index.members(named: name, of: type, from: base.place).filter { member in
            // `self` is a type in a static function.
            base.expression.isSelf || member.isInstanceMember == (namedType == nil)
        }
    }

    /// The full name of the type that the expression spells, if it does.
    func type(namedBy node: ExprSyntax) -> String? {
        if let specialized = node.as(GenericSpecializationExprSyntax.self) {
            return type(namedBy: specialized.expression)
        }
        guard let name = node.lastName?.name, !node.isImplicitMember else { return nil }
        guard let base = node.base else { return index.type(named: name, at: node) }
        return base.lastName?.text == "SwiftUI" ? name : type(namedBy: base).flatMap { index.type([$0, name]) }
    }

    /// The full name of the type that an initialiser's call makes, or that has an enum's case.
    func ownType(of value: Origin) -> String? {
        guard let callee = value.call?.calledExpression else { return enumCase(value)?.owner }
        guard callee.lastName?.text == "init" else {
            return type(namedBy: callee) ?? enumCase(value)?.owner
        }
        guard let base = callee.base else { return value.type.flatMap { index.type(named: $0, at: callee) } }
        return base.isSelf ? base.enclosingType : type(namedBy: base)
    }

    func enumCase(_ value: Origin) -> SwiftDeclaration? {
        let callee = value.part(value.call?.calledExpression ?? value.expression, as: value.type)
        guard let name = callee.name, index.mayHave(name, as: .enumCase) else {
            return nil
        }
        return declarations(of: callee).first(where: \.isEnumCase)
    }

    /// The full name of a value's type, where it is declared or plain from an initialiser.
    func type(of value: Origin) -> String? {
        let node = value.expression
        if node.isSelf { return value.place.enclosingType }
        guard node.parent != nil, !node.isImplicitMember, value.call?.calledExpression.isImplicitMember != true else {
            return value.type.map { index.type(named: $0, at: node) ?? $0 }
        }
        if let known = knownTypes[node.id] { return known }
        knownTypes.updateValue(nil, forKey: node.id)
        let type = query { $0.inferType(of: Origin(node)) }
        knownTypes.updateValue(type, forKey: node.id)
        return type
    }

    private func inferType(of value: Origin) -> String? {
        let node = value.expression
        if node.is(StringLiteralExprSyntax.self) { return "String" }
        if let made = ownType(of: value) { return made }
        let found = declarations(of: value.part(value.call?.calledExpression ?? node))
        if let declaration = found.first, let type = declaration.type, declaration.isFunction == (value.call != nil) {
            return index.type(named: type, at: declaration.node) ?? type
        }
        if case .variable(let first?) = found.first?.kind, value.call == nil { return type(of: Origin(first)) }
        guard let origin = origins(of: value).first, origin.expression.id != node.id else {
            // SwiftUI's own.
            return ["default", "bundle"].contains(value.name)
                && value.base.flatMap { type(namedBy: $0.expression) } == "ShaderLibrary" ? "ShaderLibrary" : nil
        }
        return origin.type.map { index.type(named: $0, at: origin.isUnknown ? node : origin.expression) ?? $0 }
            ?? type(of: origin)
    }
}

extension Origin {
    fileprivate var asFixed: Origin {
        var origin = self
        origin.isFixed = true
        return origin
    }
}

extension String {
    /// `$amount` is the binding of `amount`.
    var withoutProjection: String {
        hasPrefix("$") && dropFirst().first?.isNumber == false ? String(dropFirst()) : self
    }
}
