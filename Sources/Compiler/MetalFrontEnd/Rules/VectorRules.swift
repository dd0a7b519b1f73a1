import Support

/// Where Metal's vectors, which are clang's `ext_vector_type`, allow less than the classes that stand for them here.
enum VectorRules {
    static func error(in node: Node) -> Diagnostic? {
        switch node.kind {
        // Specification 2.2.1.
        case "MemberExpr":
            guard let swizzle = Swizzle(node), swizzle.indices.contains(where: { $0 >= swizzle.sourceCount }) else {
                return nil
            }
            return node.error(
                "vector component access '.\(node.name)' exceeds a vector of \(swizzle.sourceCount) components")
        case "BinaryOperator" where node[.opcode] == "=", "CompoundAssignOperator",
            "UnaryOperator" where node[.opcode] == "++" || node[.opcode] == "--":
            return errorInWriting(node.inner[0])
        case "UnaryOperator" where node[.opcode] == "&":
            guard node.inner[0].unwrapped.isVectorElement else { return nil }
            return node.error("address of vector element requested; copy it to a variable")
        case "CXXOperatorCallExpr":
            let callee = Callee(node)
            if callee.declaration != nil { return node.inner.dropFirst().lazy.compactMap(errorInBinding).first }
            return callee.changesFirstOperand ? errorInWriting(node.inner[1]) ?? errorInMatrixProduct(node) : nil
        case "CallExpr", "CXXMemberCallExpr": return node.inner.dropFirst().lazy.compactMap(errorInBinding).first
        case "CXXConstructExpr", "CXXTemporaryObjectExpr":
            guard case .vector(let kind, let count, _) = node.type() else {
                return node.constructor == nil ? nil : node.inner.lazy.compactMap(errorInBinding).first
            }
            return errorInConstructor(node, of: kind, count: count)
        case "VarDecl" where node.isReference && !node.flag(.isImplicit), "ReturnStmt":
            return node.inner.first.flatMap(errorInBinding)
        default: return nil
        }
    }

    /// Specification 2.2.2 lists the constructors. Apple says "no matching constructor" of `float4(anInt3, 1.0)`.
    private static func errorInConstructor(_ node: Node, of kind: ScalarKind, count: Int) -> Diagnostic? {
        guard node.inner.count > 1 else { return nil }
        var given = 0
        for argument in node.inner {
            guard case .vector(let other, let length, _) = argument.type() else {
                given += 1
                continue
            }
            given += length
            guard other != kind else { continue }
            return argument.error(
                "a '\(kind)\(count)' cannot be made from a '\(other)\(length)' and other parts; "
                    + "convert it with \(kind)\(length)(...)", fixIts: argument.fixIts(wrappingIn: "\(kind)\(length)"))
        }
        guard given < count, !node.flag(.list) else { return nil }
        return node.error("a '\(kind)\(count)' needs \(count) components or one, and this gives \(given)")
    }

    /// Apple's metal_matrix takes the vector of `*=` by reference.
    private static func errorInMatrixProduct(_ call: Node) -> Diagnostic? {
        guard call.inner.count == 3, call.inner[1].unwrapped.isVectorElement, case .matrix = call.inner[2].type() else {
            return nil
        }
        let swizzle =
            call.inner[1].sourceRange.flatMap { call.source?.text(from: $0.lowerBound, to: $0.upperBound) } ?? "v.xy"
        var error = call.error(
            "'*=' with a matrix takes a reference, which cannot bind to a swizzle; write \(swizzle) = \(swizzle) * m")
        if let source = call.source, let left = call.inner[1].sourceRange, let right = call.inner[2].start?.offset,
            let end = call.sourceRange?.upperBound, !call.inner[1].contains(where: \.mayHaveEffects)
        {
            let product = " = \(swizzle) * "
            let isSimple = !call.inner[2].contains {
                $0.kind == "CXXOperatorCallExpr" || $0.kind == "ConditionalOperator"
            }
            error.fixIts = [source.fixIt(replacing: left.upperBound..<right, with: product + (isSimple ? "" : "("))]
            if !isSimple { error.fixIts.append(source.fixIt(inserting: ")", at: end)) }
        }
        return error
    }

    /// Finds a component that is bound to a non-const reference, which clang refuses for its own vectors. Any other use
    /// wraps it in a read, a copy or a cast.
    private static func errorInBinding(_ argument: Node) -> Diagnostic? {
        guard argument.isLValue, !argument.isConst, argument.unwrapped.isVectorElement else { return nil }
        return argument.error("non-const reference cannot bind to vector element; use a variable")
    }

    /// Specification 2.2.1.
    private static func errorInWriting(_ target: Node) -> Diagnostic? {
        let target = target.unwrapped
        if target.kind == "CXXOperatorCallExpr", Callee(target).name == "operator[]" {
            return errorInWriting(target.inner[1])
        }
        guard let swizzle = Swizzle(target) else { return nil }
        let vector = target.inner[0]
        if Set(swizzle.indices).count < swizzle.indices.count {
            return target.error("vector is not assignable (contains duplicate components)")
        }
        if vector.isConst { return target.error("cannot assign to '.\(target.name)' of a const vector") }
        if !vector.isLValue && !target.flag(.isArrow) { return target.error("expression is not assignable") }
        return errorInWriting(vector)
    }
}

extension Node {
    /// Whether this is a swizzle, or an index into a vector that is not packed.
    var isVectorElement: Bool {
        guard kind == "CXXOperatorCallExpr" else { return Swizzle(self) != nil }
        guard Callee(self).name == "operator[]", case .vector(_, _, false) = inner[1].type() else { return false }
        return true
    }
}
