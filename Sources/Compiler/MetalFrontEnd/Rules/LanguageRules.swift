import EffectModel
import Support

/// The parts of C++ that Metal leaves out. Those with no other evidence are from specification 1.4.4.
enum LanguageRules {
    /// Metal's keywords that our headers define as nothing, or as an attribute.
    static let keywords: Set = ["kernel", "vertex", "fragment", "thread", "device", "constant", "threadgroup"]

    static func error(in node: Node) -> Diagnostic? {
        switch node.kind {
        case "GotoStmt": node.error("'goto' is not supported in Metal; use a loop with 'break', or 'return'")
        // Apple: "labeled statements are not supported in Metal".
        case "LabelStmt": node.error("labeled statements are not supported in Metal; remove the label")
        // Apple: "illegal asm statement".
        case "GCCAsmStmt": node.error("'asm' is not supported in Metal; remove it")
        case "CXXNewExpr", "CXXDeleteExpr":
            node.error("'new' and 'delete' are not supported in Metal; use a variable or an array")
        case "CXXThrowExpr", "CXXTryStmt": node.error("exceptions are not supported in Metal; return a value")
        case "CXXDynamicCastExpr": node.error("'dynamic_cast' is not supported in Metal; use 'static_cast'")
        case "LambdaExpr" where node.unit.version < .metal32:
            node.error(MetalVersion.metal32.message(for: "a lambda", under: node.unit.version))
        case "CXXRecordDecl" where node.flag(.bases) && !node.unit.enablesInternals:
            node.error("derived classes are not supported in Metal; make the base a member of '\(node.name)'")
        case "CXXMethodDecl" where node.flag(.virtual):
            node.error("virtual functions are not supported in Metal; use a template, or a 'switch'")
        case "FunctionDecl" where node.name == "main" && node.scope.path == []:
            node.error("a function cannot be called 'main' in Metal; rename it")
        case "FunctionDecl" where node.name.hasPrefix("operator") && !node.isPattern: errorInOperator(node)
        case "VarDecl", "ParmVarDecl", "FieldDecl", "TypedefDecl", "TypeAliasDecl", "FunctionDecl", "CXXMethodDecl":
            node.flag(.isImplicit) ? nil : errorInName(of: node) ?? errorInType(of: node) ?? errorInStorage(of: node)
        default: node.isExplicitCast && node.castText?.contains("long long") == true ? longLongError(at: node) : nil
        }
    }

    /// `half` and the address spaces are keywords: Apple's headers use them, and never declare them.
    private static func errorInName(of node: Node) -> Diagnostic? {
        var name = node.name
        // To clang, a parameter that a keyword names has no name.
        if name.isEmpty, node.kind == "ParmVarDecl", node.indirection == nil, node.specifiers.count > 1 {
            name = node.specifiers.last?.text ?? ""
        }
        return name == "half" || keywords.contains(name) ? node.error(keywordMessage(name)) : nil
    }

    static func keywordMessage(_ word: String) -> String { "'\(word)' is a keyword in Metal; choose another name" }

    /// Specification 2.1. A literal of that type is let through, and so is a variable that is deduced from one.
    private static func errorInType(of node: Node) -> Diagnostic? {
        guard node.object(.type)?[.qualType]?.contains("long long") == true,
            node.specifiers.count(where: { $0.text == "long" }) > 1
        else { return nil }
        var error = longLongError(at: node)
        error.fixIts = node.fixIts(replacingSpecifier: "long", with: "")
        return error
    }

    private static func longLongError(at node: Node) -> Diagnostic {
        node.error("'long long' is not supported in Metal; use 'long'")
    }

    private static func errorInStorage(of node: Node) -> Diagnostic? {
        if node[.tls] != nil { return node.error("'thread_local' is not supported in Metal; remove it") }
        // Apple: "variables in function scope cannot be declared static", of a `static constexpr` too.
        guard node.kind == "VarDecl", node.scope.path == nil, node[.storageClass] == "static" else { return nil }
        guard node.isConst else {
            return node.error(
                "a variable in a function cannot be 'static'; nothing is kept between pixels, so pass it in")
        }
        return node.error(
            "a variable in a function cannot be 'static'; remove the word, or move it out as 'constant'",
            fixIts: node.fixIts(replacingSpecifier: "static", with: ""))
    }

    /// C++ wants an operand that is a struct or an enum. Metal's vectors are clang's `ext_vector_type`, which is neither.
    private static func errorInOperator(_ function: Node) -> Diagnostic? {
        let operands = function.parameters.map { $0.type().withoutReference }
        func isBuiltIn(_ parameter: Node, _ type: MetalType) -> Bool {
            if case .vector = type { return true }
            let name = parameter.spelling(.type).utf8.split { !$0.isInWord }.last.flatMap { String($0) } ?? ""
            guard case .scalar = type else { return false }
            return function.unit.tags[name] == nil && !parameter.hasOpenType
        }
        guard !function.name.hasPrefix("operator\""),
            !function.inner.contains(where: { $0.kind == "TemplateArgument" }),
            operands.contains(where: { $0.parts != nil }), zip(function.parameters, operands).allSatisfy(isBuiltIn)
        else { return nil }
        return function.error(
            "'\(function.name)' must have a parameter that is a struct or an enum, and a vector is neither; "
                + "write a named function, or convert the operands")
    }
}
