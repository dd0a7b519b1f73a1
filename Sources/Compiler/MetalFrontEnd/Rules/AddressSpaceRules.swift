import EffectModel
import Support

/// Chapter 4 of the specification: where an address space must stand, where it cannot, and that none converts to another.
enum AddressSpaceRules {
    static func error(inDeclaration node: Node) -> Diagnostic? {
        guard node.kind.hasSuffix("Decl"), !node.flag(.isImplicit) else { return nil }
        switch node.kind {
        case "VarDecl" where node.scope.path != nil || node[.storageClass] == "extern":
            return errorInGlobal(node) ?? missingSpace(in: node)
        case "VarDecl", "ParmVarDecl", "FieldDecl": return errorInValue(node) ?? missingSpace(in: node)
        case "FunctionDecl", "CXXMethodDecl": return missingSpace(in: node)
        default: return nil
        }
    }

    /// `function` is the one that the node is in.
    static func error(inUse node: Node, within function: Node?) -> Diagnostic? {
        var this: AddressSpace? { function?.thisSpace }
        switch node.kind {
        case "CallExpr", "CXXMemberCallExpr", "CXXOperatorCallExpr":
            guard let declaration = Callee(node).declaration, declaration.isFunction else { return nil }
            return error(calling: declaration, in: node, this: this)
        case "CXXConstructExpr", "CXXTemporaryObjectExpr":
            return node.constructor.flatMap { error(calling: $0, in: node, this: this) }
        case "VarDecl" where !node.flag(.isImplicit):
            return error(initializing: node, with: node.inner.first, this: this)
        case "ReturnStmt": return function.flatMap { error(initializing: $0, with: node.inner.first, this: this) }
        case "CXXCtorInitializer":
            let field = node.unit.declaration(node.object(.anyInit)?.id)
            return field.flatMap { error(initializing: $0, with: node.inner.first, this: nil) }
        case "InitListExpr":
            guard case .record(let record) = node.type(), !record.isUnion else { return nil }
            return zip(record.node.fields, node.inner).lazy.compactMap { error(initializing: $0, with: $1, this: this) }
                .first
        case "ConditionalOperator" where node.indirection == .pointer:
            return conversion(of: node.inner[2], .pointer, to: node.inner[1].pointeeSpace(this: this), this: this)
        case "BinaryOperator" where node[.opcode] == "=" && node.indirection == .pointer:
            return conversion(of: node.inner[1], .pointer, to: node.inner[0].pointeeSpace(this: this), this: this)
        default: return node.isExplicitCast ? errorInCast(node, this: this) : nil
        }
    }

    /// Apple: "program scope variable must reside in constant address space", of a `constexpr` or a static member too.
    /// A sampler needs none (2.9), and neither does a global that an attribute binds.
    private static func errorInGlobal(_ node: Node) -> Diagnostic? {
        let needed = node.indirection == .pointer ? 2 : 1
        let isInConstant = node.writtenSpaces.count >= needed && node.writtenSpaces.last == .constant
        guard !isInConstant, !node.spelling(.type).contains("sampler"), let name = node.nameToken,
            node.source?.text(from: name.offset + name.length, to: name.offset + name.length + 8).contains("[[")
                != true,
            !(node.isConst && node.specifiers.contains { node.unit.spacedAliases.contains($0.text) })
        else { return nil }
        let problem = "'\(node.name)' is at program scope, so it must be in the 'constant' address space"
        if let cure = GLSLHabits.cure(forUniform: node.name) { return node.error("\(problem); \(cure)") }
        if node.indirection == .pointer { return node.error("\(problem); write 'constant' after the '*' too") }
        guard node.isConst else {
            return node.error("\(problem); write 'constant' if it never changes, or else pass it as an argument")
        }
        let replacing = node.fixIts(replacingSpecifier: "const", with: "constant")
        let fixIts =
            node.writtenSpaces.isEmpty ? (replacing.isEmpty ? node.fixIts(addingSpecifier: "constant") : replacing) : []
        return node.error(
            "\(problem); write 'constant'\(replacing.isEmpty ? "" : " in place of 'const'")", fixIts: fixIts)
    }

    /// Apple: "automatic variable qualified with an address space", and the like for a parameter and a field.
    private static func errorInValue(_ node: Node) -> Diagnostic? {
        guard let space = node.writtenSpaces.first, space != .thread, node.indirection == nil,
            TypeSpelling(node.spelling(.type)) != nil, !node.spelling(.type).contains("auto")
        else { return nil }
        let what = ["VarDecl": "a local variable", "ParmVarDecl": "a parameter that is passed by value"][node.kind]
        let isConstant = space == .constant
        return node.error(
            "\(what ?? "a field") cannot be in the '\(space)' address space; \(isConstant ? "write 'const'" : "remove the word")",
            fixIts: node.fixIts(replacingSpecifier: "\(space)", with: isConstant ? "const" : ""))
    }

    /// Apple: "pointer type must have explicit address space qualifier", and the same of a reference. An array parameter
    /// needs none.
    private static func missingSpace(in node: Node) -> Diagnostic? {
        guard let indirection = node.indirection, node.writtenSpaces.isEmpty, !node.hasOpenType,
            let text = node.specifierText,
            text.contains(indirection == .pointer ? "*" : "&") || node.start?.isInMacro == true,
            !node.isArrayParameter, !node.specifiers.contains(where: { AddressSpace(named: $0.text) != nil })
        else { return nil }
        // SwiftUI's arrays and data are in device memory.
        let isArgument =
            node.kind == "ParmVarDecl"
            && node.unit.definitions.contains {
                $0.isFunction && node.unit.isStitchable($0) && $0.parameters.contains { $0 === node }
            }
        let given = node.kind == "VarDecl" ? node.inner.first?.space(as: indirection, this: nil) : nil
        return missingSpaceError(at: node, indirection, suggesting: isArgument ? .device : given ?? .thread)
    }

    private static func missingSpaceError(
        at node: Node, _ indirection: Node.Indirection, suggesting space: AddressSpace
    )
        -> Diagnostic?
    {
        // Metal 4.1 is reported to take one without.
        guard node.unit.version < .metal41 else { return nil }
        return node.error(
            "a \(indirection) must name its address space; write '\(space)' before the type",
            fixIts: node.fixIts(addingSpecifier: "\(space)"))
    }

    /// A deduced type may bring its argument's space, but for the thread's: Apple says "reference type must have explicit
    /// address space qualifier" of `const auto &q = v.x`.
    private static func missingDeducedSpace(in declaration: Node, boundTo value: Node, this: AddressSpace?)
        -> Diagnostic?
    {
        guard declaration.indirection == .reference, declaration.writtenSpaces.isEmpty, !declaration.isFunction,
            declaration.specifierText?.contains("&") == true, value.kind != "UnaryOperator",
            !declaration.specifiers.contains(where: { declaration.unit.spacedAliases.contains($0.text) }),
            value.space(this: this) == .thread
        else { return nil }
        return missingSpaceError(at: declaration, .reference, suggesting: .thread)
    }

    private static func error(calling chosen: Node, in call: Node, this: AddressSpace?) -> Diagnostic? {
        guard !chosen.flag(.isImplicit), chosen[.explicitlyDefaulted] == nil else { return nil }
        let function = call.unit.overloads.choose(chosen, for: call, this: this)
        guard let mismatch = SpaceOverloads.mismatch(calling: function, in: call, this: this) else {
            let pairs = zip(function.parameters.reversed(), call.inner.reversed())
            return pairs.lazy.compactMap { missingDeducedSpace(in: $0, boundTo: $1, this: this) }.first
        }
        let (wanted, given) = (mismatch.wanted, mismatch.given)
        guard call.unit.version < .metal41 || wanted != .thread || mismatch.parameter != nil else { return nil }
        let message =
            mismatch.parameter == nil
            ? "'\(function.name)' is a method for the '\(wanted)' address space, and this object is in '\(given)'; "
                + "copy the object to a variable, or write '\(given)' after the method's parameters"
            : "'\(function.name)' takes this in the '\(wanted)' address space, and it is in '\(given)'; "
                + "pass it by value, or declare the parameter '\(given)'"
        var error = mismatch.argument.error(message)
        error.notes = [Diagnostic("'\(function.name)' is declared here", at: function.place, severity: .note)]
        return error
    }

    private static func error(initializing declaration: Node, with value: Node?, this: AddressSpace?) -> Diagnostic? {
        guard let value, let indirection = declaration.indirection else { return nil }
        return conversion(of: value, indirection, to: declaration.declaredPointeeSpace, this: this)
            ?? missingDeducedSpace(in: declaration, boundTo: value, this: this)
    }

    /// Apple: "C-style cast from 'int *' to 'device int *' converts between mismatching address spaces".
    private static func errorInCast(_ cast: Node, this: AddressSpace?) -> Diagnostic? {
        guard let indirection = cast.isLValue ? .reference : cast.indirection, let text = cast.castText,
            text.contains(indirection == .pointer ? "*" : "&")
        else { return nil }
        if let space = cast.space(as: indirection, this: this) {
            return conversion(of: cast.inner[0], indirection, to: space, this: this)
        }
        // A word that is not in the type is a macro, which may hold the space.
        let type = Array((cast.object(.type)?[.qualType] ?? "").utf8)
        let words = text.utf8.split { !$0.isInWord }.compactMap { String($0) }.filter { !$0.hasSuffix("_cast") }
        guard words.allSatisfy({ isMentioned($0, in: type) && !cast.unit.openTypeNames.contains($0) }) else {
            return nil
        }
        let space = cast.inner[0].space(as: indirection, this: this) ?? .thread
        var error = missingSpaceError(at: cast, indirection, suggesting: space)
        if let source = cast.source, let start = cast.start,
            let opening = text.utf8.firstIndex(where: "(<".utf8.contains)
        {
            let offset = start.offset + text.utf8.distance(from: text.startIndex, to: opening) + 1
            error?.fixIts = [source.fixIt(inserting: "\(space) ", at: offset)]
        }
        return error
    }

    private static func conversion(
        of value: Node, _ indirection: Node.Indirection, to wanted: AddressSpace?, this: AddressSpace?
    ) -> Diagnostic? {
        guard let wanted, let given = value.space(as: indirection, this: this), given != wanted else { return nil }
        return value.error(
            "a '\(wanted)' \(indirection) cannot lead into the '\(given)' address space; declare it '\(given)', or copy the value"
        )
    }
}
