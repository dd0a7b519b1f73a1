extension Node {
    func type(_ key: Key = .type) -> MetalType {
        let text = spelling(key)
        if kind != "TemplateArgument", unit.isAmbiguous(text) {
            let derived = key == .type ? declaredType ?? operandsType : nil
            return derived ?? scope.type(spelled: text, isResolved: false)
        }
        let isAsDeclared = key == .type && text.utf8.contains { $0 == UInt8(ascii: "[") || $0 == UInt8(ascii: "*") }
        return (isAsDeclared ? declaredType : nil) ?? scope.type(spelled: text)
    }

    /// The type of the declaration that this expression leads to. An array or a pointer keeps the spelling of its
    /// declaration, whose names may mean something else here.
    private var declaredType: MetalType? {
        switch kind {
        case "MemberExpr" where name == "columns" && unit.declaration(self[.referencedMemberDecl]) == nil:
            let owner = inner[0].type()
            guard case .matrix(let kind, let columns, let rows) = owner.pointee ?? owner else { return nil }
            return .array(.vector(kind, rows), columns)
        case "DeclRefExpr", "MemberExpr":
            guard let declaration = unit.declaration(object(.referencedDecl)?.id ?? self[.referencedMemberDecl]),
                !declaration.isFunction
            else { return nil }
            return declaration.type().withoutReference
        case "ImplicitCastExpr" where self[.castKind] == "ArrayToPointerDecay":
            guard case .array(let element, _) = inner[0].type() else { return nil }
            return .pointer(element)
        case "ImplicitCastExpr" where self[.castKind] == "LValueToRValue", "ParenExpr": return inner[0].type()
        case "ArraySubscriptExpr": return inner[0].type().pointee
        default: return nil
        }
    }

    /// The type that follows from the operands, for when the spelling may have come from another scope with them.
    private var operandsType: MetalType? {
        func isSpelledAlike(_ other: Node) -> Bool {
            let names = [self, other].map { $0.spelling(.type).split { !$0.isLetter && !$0.isNumber && $0 != "_" } }
            return names[0].last == names[1].last
        }
        switch kind {
        case "CallExpr", "CXXMemberCallExpr", "CXXOperatorCallExpr":
            guard let callee = Callee(self).declaration else { return nil }
            return callee.scope.type(spelled: callee.resultSpelling, isResolved: false).withoutReference
        case "UnaryOperator" where self[.opcode] == "*": return inner[0].type().pointee
        case "UnaryOperator" where self[.opcode] == "&": return .pointer(inner[0].type())
        case "ConditionalOperator": return inner[1].type()
        case "VarDecl", "CXXConstructExpr", "ImplicitCastExpr", "MaterializeTemporaryExpr", "ExprWithCleanups":
            guard inner.count == 1, isSpelledAlike(inner[0]), !isReference, !spelling(.type).contains("*") else {
                return nil
            }
            return inner[0].type()
        default: return nil
        }
    }

    /// A function's result type, as text.
    var resultSpelling: String { spelling(.type).prefix { $0 != "(" }.split(separator: " ").joined(separator: " ") }

    /// An enum's integer type: the one that it names, or else the first that holds all its constants.
    var underlyingType: MetalType? {
        guard unknownAttribute == nil, !hasAttribute("AlignedAttr"), !hasAttribute("ModeAttr") else { return nil }
        guard object(.fixedUnderlyingType) == nil else { return type(.fixedUnderlyingType) }
        let values = inner.compactMap(unit.position)
        let isSigned = inner.contains { $0.explicitValue?.hasPrefix("-") == true }
        let narrow: [ScalarKind] = isSigned ? [.char, .short, .int] : [.uchar, .ushort, .uint]
        let fitting = narrow.dropFirst(hasAttribute("PackedAttr") ? 0 : 2).first {
            values.allSatisfy($0.range.contains)
        }
        return .scalar(fitting ?? (isSigned ? .long : .ulong))
    }

    /// Whether this struct and another of its name shadow each other. Clang spells both by the bare name.
    var isShadowed: Bool {
        (unit.tags[name] ?? []).contains { other in
            guard other.place != place else { return false }
            return [(self, other), (other, self)].contains { inner, outer in
                inner.scope.path == nil && (outer.scope.path ?? []).isEmpty && inner.scope.isWithin(outer.scope)
            }
        }
    }
}

extension NameScope {
    /// `isResolved` says whether the outermost name has all its namespaces.
    func type(spelled text: String, isResolved: Bool = true) -> MetalType {
        let key = isResolved ? text : " " + text
        if let known = resolvedTypes[key] { return known }
        // Aliases that lead to each other end here.
        resolvedTypes[key] = .unknown(text)
        // Clang resolves aliases only at the top of a type, not behind a pointer or in an array.
        let type = TypeSpelling(text).flatMap { resolve($0, isResolved: isResolved) } ?? .unknown(text)
        resolvedTypes[key] = type
        return type
    }

    private func resolve(_ spelling: TypeSpelling, isResolved: Bool = false) -> MetalType? {
        switch spelling {
        case .pointer(let pointee): return .pointer(resolve(pointee) ?? .unknown("what this points to"))
        case .reference(let referent): return .reference(resolve(referent) ?? .unknown("what this refers to"))
        case .array(let element, let count): return resolve(element).map { .array($0, count) }
        case .number: return nil
        case .name(let components):
            if let declaration = declaration(named: components, isResolved: isResolved) {
                return type(declaredBy: declaration)
            }
            return libraryType(named: components) ?? fallbackDeclaration(named: components).flatMap(type(declaredBy:))
        }
    }

    func declaration(named components: [TypeSpelling.Component], isResolved: Bool) -> Node? {
        guard let first = components.first else { return nil }
        if first.name.isEmpty {
            return unit.scopes[0].declaration(named: Array(components.dropFirst()), isResolved: true)
        }
        var found = instance(of: lookUp(first.name, isResolved: isResolved), first)
        for component in components.dropFirst() {
            var owner = found
            if let alias = found, alias.kind.hasPrefix("Type"), case .record(let record) = alias.type() {
                owner = record.node
            }
            found = instance(of: owner.flatMap(unit.innerScope)?.member(component.name), component)
        }
        return found
    }

    /// A struct without a name, or a function's own struct seen from a template that it was passed to.
    private func fallbackDeclaration(named components: [TypeSpelling.Component]) -> Node? {
        let candidates = components.last.flatMap { unit.tags[$0.name] } ?? []
        return candidates.count == 1 ? candidates[0] : components.last.flatMap { lookUp($0.name, isResolved: false) }
    }

    private func instance(of declaration: Node?, _ component: TypeSpelling.Component) -> Node? {
        guard let template = declaration, template.kind == "ClassTemplateDecl" else { return declaration }
        let instances = (unit.tags[template.name] ?? []).filter {
            $0.scope === template.scope && $0.flag(.completeDefinition)
        }
        let matches = instances.filter { instance in
            // Within its own body, an instance goes by the template's bare name.
            if component.arguments.isEmpty, let own = unit.innerScope(of: instance), isWithin(own) { return true }
            let arguments = instance.inner.filter { $0.kind == "TemplateArgument" }
            return !component.arguments.isEmpty && zip(component.arguments, arguments).allSatisfy(isSameArgument)
        }
        return matches.count == 1 ? matches[0] : instances.count == 1 ? instances[0] : nil
    }

    fileprivate func isWithin(_ scope: NameScope) -> Bool { self === scope || parent?.isWithin(scope) == true }

    private func isSameArgument(_ spelling: TypeSpelling, _ argument: Node) -> Bool {
        guard let text = argument[.value] else { return resolve(spelling) == argument.type() }
        guard let value = Int(clangValue: text), let given = number(spelling) else { return false }
        // The dump may print `true` as a one-bit signed number.
        return given == value || spelling == .name([.init(name: "true")]) && value == -1
    }

    func number(_ spelling: TypeSpelling) -> Int? {
        switch spelling {
        case .number(let number): number
        case .name([.init(name: "true")]): 1
        case .name([.init(name: "false")]): 0
        case .name(let components): declaration(named: components, isResolved: false).flatMap(unit.position)
        default: nil
        }
    }

    private func type(declaredBy declaration: Node) -> MetalType? {
        switch declaration.kind {
        case "CXXRecordDecl", "ClassTemplateSpecializationDecl": return .record(Record(node: declaration))
        case "EnumDecl": return declaration.underlyingType
        case "TypedefDecl", "TypeAliasDecl":
            // An unnamed struct is spelled as its alias, so the text alone would lead back here.
            var named = declaration.inner.first
            while named?.kind == "ElaboratedType" { named = named?.inner.first }
            let tag = named?.kind == "TypedefType" ? nil : unit.declaration(named?.object(.decl)?.id)
            if let tag, tag.flag(.completeDefinition) || tag.kind == "EnumDecl" { return type(declaredBy: tag) }
            if declaration.spelling(.type) == declaration.name {
                return unit.tags[declaration.name]?.first.flatMap(type(declaredBy:))
            }
            return declaration.type()
        default: return nil
        }
    }

    private func libraryType(named components: [TypeSpelling.Component]) -> MetalType? {
        guard let last = components.last else { return nil }
        let first = last.arguments.first.flatMap { resolve($0) }
        let counts = last.arguments.dropFirst().compactMap(number)
        switch (last.name, first, counts.count) {
        case ("vec", .scalar(let kind), 1): return .vector(kind, counts[0])
        case ("packed_vec", .scalar(let kind), 1): return .vector(kind, counts[0], isPacked: true)
        case ("packed", .vector(let kind, let count, _), 0): return .vector(kind, count, isPacked: true)
        case ("matrix", .scalar(let kind), 1...2):
            return .matrix(kind, columns: counts[0], rows: counts[counts.count - 1])
        case ("array", let element?, 1): return .array(element, counts[0])
        case ("initializer_list", let element?, 0): return .initializerList(element)
        case ("known", let type?, _): return type
        case ("texture2d", .scalar(let kind), _): return .texture(kind)
        default: return last.arguments.isEmpty ? plainLibraryTypes[last.name]?() : nil
        }
    }
}
