import Support

/// One of Metal's address spaces. Our headers turn each keyword into an attribute with this number, on its declaration.
enum AddressSpace: Int, CaseIterable {
    case thread = 7701
    case constant, device, threadgroup

    init?(named name: String) {
        guard let space = Self.allCases.first(where: { "\($0)" == name }) else { return nil }
        self = space
    }

    var ordinal: Int { rawValue - Self.thread.rawValue }
}

/// The address spaces that declarations name.
extension Node {
    /// In the order written. A method's own comes after its name, and the rest before.
    private var spaceMarks: [(space: AddressSpace, isAfterName: Bool)] {
        attributes.compactMap { attribute in
            guard attribute.kind == "AnnotateAttr", !attribute.flag(.inherited),
                let space = attribute.explicitValue.flatMap({ Int($0) }).flatMap(AddressSpace.init(rawValue:))
            else { return nil }
            // Within a macro, every token has one offset.
            let isAfterName =
                nameToken?.isInMacro == true
                ? !resultSpelling.contains { "*&".contains($0) } || attribute !== attributes.first
                : attribute.start?.offset ?? 0 > nameToken?.offset ?? 0
            return (space, isMethod && isAfterName)
        }
    }

    /// Those that a variable, an alias or a function's result is declared with. A pointer's first is its pointee's.
    var writtenSpaces: [AddressSpace] { spaceMarks.filter { !$0.isAfterName }.map(\.space) }

    /// The one that a method's object must be in.
    var objectSpace: AddressSpace {
        // Clang drops the attributes of what it takes for a second definition.
        guard flag(.isInvalid), isMethod, let name = nameToken, let body = body?.start, let source else {
            return spaceMarks.first(where: \.isAfterName)?.space ?? .thread
        }
        let qualifiers = source.bytes.prefix(body.offset).dropFirst(name.offset).lastIndex(of: UInt8(ascii: ")"))
        return source.words(from: qualifiers ?? body.offset, to: body.offset).compactMap {
            AddressSpace(named: $0.text)
        }.first ?? .thread
    }

    /// What tells apart the overloads of one C++ type: a method's object's space, and each parameter's.
    var spaceSignature: [AddressSpace] {
        [objectSpace] + parameters.map { $0.indirection == nil ? .thread : $0.writtenSpaces.first ?? .thread }
    }

    /// How a type leads to another object.
    enum Indirection: String { case pointer, reference }

    /// Whether a variable, a function's result or a cast is a pointer or a reference, or an array of pointers.
    var indirection: Indirection? {
        let text = isFunction ? resultSpelling : spelling(.type)
        guard text.utf8.contains(where: { $0 == UInt8(ascii: "*") || $0 == UInt8(ascii: "&") }) else { return nil }
        var type = TypeSpelling(text)
        while case .array(let element, _) = type { type = element }
        switch type {
        case .pointer: return .pointer
        case .reference: return .reference
        default: return nil
        }
    }

    /// The space that a pointer or a reference is declared to lead into. Nil where that is deduced, or is not known.
    var declaredPointeeSpace: AddressSpace? {
        guard indirection != nil else { return nil }
        // From `thread T &`, Metal deduces a `T` that has the argument's space.
        if let written = writtenSpaces.first { return written == .thread && hasOpenType ? nil : written }
        // An array parameter is a pointer into the thread's space.
        return isArrayParameter && !hasOpenType ? .thread : nil
    }

    var isArrayParameter: Bool {
        guard kind == "ParmVarDecl", indirection == .pointer, let specifierText, let name = nameToken else {
            return false
        }
        let after = source?.text(from: name.offset, to: name.offset + name.length + 8) ?? ""
        return !specifierText.contains("*") && after.dropFirst(self.name.count).first { $0 != " " } == "["
    }

    /// Whether the type as written may bring an address space of its own, as a template's parameter or an alias can.
    var hasOpenType: Bool { specifierRange == nil || specifiers.contains { unit.openTypeNames.contains($0.text) } }
}

/// The address spaces of expressions. Nil means unknown, and is never an error.
extension Node {
    /// The space of the object that this lvalue or temporary is. `this` is that of the method that it is in.
    func space(this: AddressSpace?) -> AddressSpace? {
        guard self[.valueCategory] != "prvalue" else { return .thread }
        switch kind {
        case "MaterializeTemporaryExpr": return .thread
        case "DeclRefExpr": return unit.declaration(object(.referencedDecl)?.id)?.variableSpace(this: this)
        case "MemberExpr":
            // A reference to a swizzle refers to a copy.
            if Swizzle(self) != nil { return nil }
            if let member = unit.declaration(self[.referencedMemberDecl]),
                member.kind == "VarDecl" || member.isReference
            {
                return member.variableSpace(this: nil)
            }
            return flag(.isArrow) ? inner[0].pointeeSpace(this: this) : inner[0].space(this: this)
        case "ArraySubscriptExpr": return inner.first { $0.indirection != nil }?.pointeeSpace(this: this)
        case "UnaryOperator" where self[.opcode] == "*": return inner[0].pointeeSpace(this: this)
        case "ParenExpr", "ExprWithCleanups", "ImplicitCastExpr": return inner[0].space(this: this)
        case "ConditionalOperator": return sharedSpace { $0.space(this: this) }
        case "CallExpr", "CXXMemberCallExpr", "CXXOperatorCallExpr": return resultSpace(this: this)
        default: return isExplicitCast ? castSpace : nil
        }
    }

    /// The space that this pointer points into.
    func pointeeSpace(this: AddressSpace?) -> AddressSpace? {
        switch kind {
        case "CXXThisExpr": return this
        case "ImplicitCastExpr" where self[.castKind] == "ArrayToPointerDecay": return inner[0].space(this: this)
        case "UnaryOperator" where self[.opcode] == "&": return inner[0].space(this: this)
        case "ParenExpr", "ExprWithCleanups", "ImplicitCastExpr",
            "UnaryOperator" where self[.opcode] != "*":
            return inner[0].pointeeSpace(this: this)
        case "BinaryOperator" where self[.opcode] == "+" || self[.opcode] == "-":
            return inner.first { $0.indirection != nil }?.pointeeSpace(this: this)
        case "DeclRefExpr", "MemberExpr":
            guard let variable = unit.declaration(object(.referencedDecl)?.id ?? self[.referencedMemberDecl]),
                variable.indirection == .pointer, variable.spelling(.type).count(where: { $0 == "*" }) == 1
            else { return nil }
            return variable.declaredPointeeSpace ?? variable.deducingInitializer?.pointeeSpace(this: this)
        case "ConditionalOperator": return sharedSpace { $0.pointeeSpace(this: this) }
        case "CallExpr", "CXXMemberCallExpr", "CXXOperatorCallExpr": return resultSpace(this: this)
        default: return isExplicitCast ? castSpace : nil
        }
    }

    /// The space that this expression leads into when it initialises a pointer or a reference.
    func space(as indirection: Indirection, this: AddressSpace?) -> AddressSpace? {
        indirection == .pointer ? pointeeSpace(this: this) : space(this: this)
    }

    var isExplicitCast: Bool { self[.castKind] != nil && kind != "ImplicitCastExpr" }

    /// The words of a cast's type, with their punctuation. Clang drops the attributes there. Nil within a macro.
    var castText: String? {
        guard let start, !start.isInMacro, let operand = inner.first?.start else { return nil }
        return source?.text(from: start.offset, to: operand.offset)
    }

    private var castSpace: AddressSpace? {
        castText?.utf8.split { !$0.isInWord }.lazy.compactMap { AddressSpace(named: String($0) ?? "") }.first
    }

    private func variableSpace(this: AddressSpace?) -> AddressSpace? {
        if isReference { return declaredPointeeSpace ?? deducingInitializer?.space(this: this) }
        guard kind.contains("Var") else { return nil }
        guard kind == "VarDecl" && scope.path != nil || self[.storageClass] == "extern" else { return .thread }
        return writtenSpaces.last == .constant ? .constant : nil
    }

    /// What an `auto` variable, or a hidden one of a range's loop, takes its type from.
    private var deducingInitializer: Node? {
        let isDeduced = flag(.isImplicit) || specifiers.contains { $0.text == "auto" }
        guard kind == "VarDecl", isDeduced, writtenSpaces.isEmpty, let initializer = inner.first else { return nil }
        return initializer
    }

    private func sharedSpace(_ space: (Node) -> AddressSpace?) -> AddressSpace? {
        let first = space(inner[1])
        return first == space(inner[2]) ? first : nil
    }

    /// The space of the reference or the pointer that a call returns.
    private func resultSpace(this: AddressSpace?) -> AddressSpace? {
        let callee = Callee(self)
        if let declaration = callee.declaration {
            return unit.overloads.choose(declaration, for: self, this: this).declaredPointeeSpace
        }
        // The library's are all to a part of their object. A vector's element is copied, as a swizzle is.
        if isVectorElement { return nil }
        return callee.member != nil || callee.name == "operator[]" ? receiverSpace(this: this) : nil
    }

    /// The space of the object whose method this call calls.
    func receiverSpace(this: AddressSpace?) -> AddressSpace? {
        guard let member = Callee(self).member else { return inner.dropFirst().first?.space(this: this) }
        if case .initializerList = member.inner[0].type() { return .thread }
        return member.flag(.isArrow) ? member.inner[0].pointeeSpace(this: this) : member.inner[0].space(this: this)
    }
}
