import EffectProject
import SwiftSyntax

/// An expression that makes a `Shader`, under one set of choices.
struct ShaderExpression {
    var name: String?
    var library = ShaderCall.Library.elsewhere
    /// Whether nothing but the choices settles its name.
    var isNameFixed = true
    /// Whether its name is written within it.
    var isNameLiteral = true
    var arguments: [Origin]?
    /// Whether nothing but the choices leads here and settles its arguments.
    var isFixed = true
    var isFactory = false
    /// The identifier or the string that is its name.
    var nameToken: TokenSyntax?
    /// Whether its arguments are those of the call itself.
    var isDirect = false
}

extension ExpressionResolver {
    /// What is known of a `ShaderFunction`.
    private typealias Function = (name: String?, library: ShaderCall.Library, origin: Origin)

    /// The shaders that a call may construct directly. There are none for any other call, such as one to a function of
    /// the user's that returns one.
    func shaders(madeBy start: Origin, withArguments: Bool = true) -> [ShaderExpression] {
        guard let call = start.call, call.trailingClosure == nil else { return [] }
        let labels = call.arguments.labels
        let callee = start.part(call.calledExpression)
        if isFactoryCall(start) {
            return [
                ShaderExpression(
                    name: call.name, library: library(ofTargetWith: call), arguments: start.arguments, isFactory: true,
                    nameToken: call.calledExpression.lastName, isDirect: true)
            ]
        }
        if labels == ["function", "arguments"] {
            let functions = functions(start.part(call.arguments.first!.expression, as: "ShaderFunction"))
            let type = call.typeMade(expecting: start.type)
            let isInferredShader = ["Self", "self", nil].contains(type) && functions.contains { $0.name != nil }
            guard type == "Shader" || isInferredShader else { return [] }
            return shaders(
                calling: functions.isEmpty ? [(nil, .elsewhere, start)] : functions,
                with: withArguments ? start.arguments[1] : nil, from: start)
        }
        if labels == ["withArguments"], call.name == "dynamicallyCall", let function = callee.base {
            return shaders(calling: functions(function), with: withArguments ? start.arguments[0] : nil, from: start)
        }
        guard labels.allSatisfy({ $0 == "_" }), mayBeFunction(callee),
            !declarations(of: callee).contains(where: \.isFunction)
        else { return [] }
        return functions(callee).map { name, library, origin in
            ShaderExpression(
                name: name, library: library, isNameFixed: origin.isFixed,
                isNameLiteral: origin.place.ancestors.contains(start.place),
                arguments: start.assuming(origin).arguments,
                isFixed: start.isFixed && !origin.isInDoubt, nameToken: token(spelling: name, at: origin),
                isDirect: true)
        }
    }

    /// Nil for a name that is put together, or that is an enum case's.
    private func token(spelling name: String?, at origin: Origin) -> TokenSyntax? {
        if let literal = origin.expression.as(StringLiteralExprSyntax.self) {
            return literal.plainText == name ? literal.openingQuote : nil
        }
        return origin.name == name && enumCase(origin) == nil ? origin.expression.lastName : nil
    }

    /// Whether `shaders` would find any. It follows no arguments.
    func makesShader(_ start: Origin) -> Bool { !shaders(madeBy: start, withArguments: false).isEmpty }

    /// A quick test, since every call in the app is put to it.
    private func mayBeFunction(_ callee: Origin) -> Bool {
        if callee.call != nil { return true }
        if let declared = declarations(of: callee).first {
            return ["ShaderFunction", nil].contains(declared.type) && !declared.isFunction
        }
        guard let base = callee.base else { return callee.name == nil }
        if tupleMember(callee) != nil { return true }
        let owner = type(namedBy: base.expression) ?? type(of: base)
        return owner == "ShaderLibrary"
            || owner.map { !index.members(named: "subscript", of: $0, from: base.expression).isEmpty } == true
    }

    /// Whether it is a call into the file that `stitchfx generate` writes, which is not among those that are read.
    private func isFactoryCall(_ start: Origin) -> Bool {
        guard start.name != "warmUp", start.name != "init", index.declarations(ofType: "ShaderCatalog")?.first == nil,
            let callee = start.call?.calledExpression,
            declarations(of: start.part(callee, as: start.type)).isEmpty
        else { return false }
        let owner = callee.isImplicitMember ? start.type : callee.base?.trimmedDescription
        return owner?.split(separator: ".").first == "ShaderCatalog" && start.name?.first?.isUppercase == false
            && (callee.isImplicitMember || callee.base?.is(FunctionCallExprSyntax.self) == false)
    }

    private func shaders(calling functions: [Function], with list: Origin?, from start: Origin) -> [ShaderExpression] {
        functions.flatMap { name, library, origin in
            let lists = list.map { self.lists($0.assuming(origin)) } ?? [(nil, origin)]
            // A list that may be changed unseen is known in none of its forms.
            let isKnown = lists.allSatisfy { $0.list != nil }
            return lists.prefix(isKnown ? lists.count : 1).map { arguments, last in
                ShaderExpression(
                    name: name, library: library, isNameFixed: origin.isFixed,
                    isNameLiteral: origin.place.ancestors.contains(start.place),
                    arguments: isKnown ? arguments?.map { $0.assuming(last) } : nil,
                    isFixed: start.isFixed && last.isFixed && !origin.isInDoubt,
                    nameToken: token(spelling: name, at: origin))
            }
        }
    }

    /// Empty if the expression is not known to be a `ShaderFunction`.
    private func functions(_ start: Origin) -> [Function] {
        let outer = decidesAtCallers
        defer { decidesAtCallers = outer }
        decidesAtCallers = decidesConditions
        let origins = origins(of: start).filter { identity(of: $0) != .absent }
        let found = origins.map(functions(atOrigin:))
        guard found.contains(where: { !$0.isEmpty }) else { return [] }
        let all = zip(origins, found).flatMap { $1.isEmpty ? [(nil, .elsewhere, $0)] : $1 }
        // The branches of an `#if` in a wrapper differ only in their bundle.
        return all.grouped { [AnyHashable($0.name), AnyHashable($0.origin.choices)] }.map { same in
            (same[0].name, Self.merged(same.map(\.library)), same[0].origin)
        }
    }

    private func functions(atOrigin origin: Origin) -> [Function] {
        func named(_ name: ExprSyntax, in library: ShaderCall.Library?) -> [Function] {
            texts(of: origin.step(to: name, as: nil)).map { ($0, library ?? .elsewhere, $1) }
        }
        if let call = origin.call, call.arguments.labels == ["library", "name"],
            ["ShaderFunction", nil].contains(call.typeMade(expecting: origin.type))
        {
            return named(
                origin.arguments[1].expression,
                in: library(origin.part(origin.arguments[0].expression, as: "ShaderLibrary")))
        }
        if let call = origin.expression.as(SubscriptCallExprSyntax.self),
            let name = call.arguments[label: "dynamicMember"],
            let library = library(origin.part(call.calledExpression))
        {
            return named(name, in: library)
        }
        if origin.name == "function", let shader = origin.base, case let made = origins(of: shader),
            made.allSatisfy(makesShader)
        {
            return made.flatMap {
                functions(
                    $0.part($0.call!.arguments[label: "function"] ?? $0.call!.calledExpression, as: "ShaderFunction"))
            }
        }
        if origin.call == nil, let base = origin.base, let name = origin.name,
            !["init", "self", "bundle", "default", "map", "flatMap"].contains(name), let library = library(base)
        {
            return [(name, library, origin)]
        }
        return origin.type == "ShaderFunction" ? [(nil, .elsewhere, origin)] : []
    }

    /// Nil if the expression is not known to be a `ShaderLibrary` at all.
    private func library(_ start: Origin) -> ShaderCall.Library? {
        if type(namedBy: start.expression) == "ShaderLibrary" {
            return start.expression.dependsOnBuildSystem ? .anyBundle : .main
        }
        // A `var` that nothing here sets is taken to keep its library.
        let all = origins(of: start)
        let found = all.filter { all.count == 1 || !$0.isUnknown || !$0.isMutable }.map {
            origin -> ShaderCall.Library? in
            let owner = origin.base.map { type(namedBy: $0.expression) } ?? origin.type
            guard owner == "ShaderLibrary", origin.name == "default" || origin.name == "bundle" else {
                return origin.type == "ShaderLibrary" || type(of: origin) == "ShaderLibrary" ? .elsewhere : nil
            }
            guard !origin.expression.dependsOnBuildSystem else { return .anyBundle }
            return origin.arguments.first.map { library(inBundle: $0.part($0.expression, as: "Bundle")) } ?? .main
        }
        return found.allSatisfy { $0 == nil } ? nil : Self.merged(found.map { $0 ?? .elsewhere })
    }

    /// A bundle that these files do not declare, such as `.someFramework`, is built elsewhere.
    private func library(inBundle bundle: Origin) -> ShaderCall.Library {
        let found = Self.merged(
            origins(of: bundle).map { origin in
                if origin.expression.dependsOnBuildSystem { return .anyBundle }
                if origin.isConstant("module") { return library(ofTargetWith: origin.expression) }
                if origin.isConstant("main") { return .main }
                guard origin.call?.arguments.labels == ["for"] else { return .elsewhere }
                let named = origin.arguments[0].base.flatMap { type(namedBy: $0.expression) }
                return named.flatMap { index.declaration(ofType: $0, from: origin.expression) }.map(
                    library(ofTargetWith:)) ?? .anyBundle
            })
        let isOwn = bundle.expression.is(MemberAccessExprSyntax.self) && !declarations(of: bundle).isEmpty
        return found == .elsewhere && isOwn ? .anyBundle : found
    }

    private func library(ofTargetWith node: some SyntaxProtocol) -> ShaderCall.Library {
        index.file(of: node).map { .ofTarget(with: $0.source.path) } ?? .anyBundle
    }

    private static func merged(_ libraries: [ShaderCall.Library]) -> ShaderCall.Library {
        Set(libraries).count == 1 ? libraries[0] : libraries.contains(.elsewhere) ? .elsewhere : .anyBundle
    }
}

extension ExprSyntax {
    /// Whether it is in an `#if` on how the code is built, of which this may be the branch that is not taken.
    fileprivate var dependsOnBuildSystem: Bool {
        ancestors.contains { node in
            node.as(IfConfigDeclSyntax.self)?.clauses.contains { $0.condition?.mentions("SWIFT_PACKAGE") == true }
                == true
        }
    }
}
