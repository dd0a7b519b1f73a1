import SwiftSyntax

/// The declaration that a name in Swift source refers to.
struct SwiftDeclaration {
    /// The form of the declaration, with the syntax that gives its value.
    enum Kind {
        case constant(ExprSyntax?)
        case variable(ExprSyntax?)
        case computed(CodeBlockItemListSyntax)
        case parameter(default: ExprSyntax?)
        case closureParameter(ClosureExprSyntax, position: Int)
        case function(FunctionParameterListSyntax, body: CodeBlockItemListSyntax?)
        /// A loop's variable: each element of the sequence, or that member of each if they are tuples.
        case element(of: ExprSyntax, member: Int?)
        case enumCase
        /// A declaration with no value to follow, such as a pattern's variable. It still shadows outer names.
        case opaque
    }

    let name: String
    let node: Syntax
    private(set) var kind: Kind
    /// The declared type, or a function's result type.
    let type: String?
    let isOptional: Bool
    let modifiers: Set<String>
    /// The full name of the type that it is written in.
    let owner: String
    let isLocal, isRequirement: Bool

    init(
        _ name: String, _ kind: Kind, at node: some SyntaxProtocol, type: TypeSyntax? = nil,
        modifiers: DeclModifierListSyntax = []
    ) {
        self.name = name
        self.kind = kind
        self.node = Syntax(node)
        owner = node.enclosingType
        isLocal = !node.isMemberOrGlobal
        isRequirement = !isLocal && node.ancestors.first { $0.kind == .memberBlock }?.parent?.kind == .protocolDecl
        self.type = type?.plainName == "Self" ? owner : type?.plainName
        isOptional = type?.is(OptionalTypeSyntax.self) == true
        self.modifiers = Set(modifiers.filter { $0.detail == nil }.map(\.name.text))
    }

    var isStatic: Bool { !modifiers.isDisjoint(with: ["static", "class"]) }
    var isPrivate: Bool { !modifiers.isDisjoint(with: ["private", "fileprivate"]) }
    var isFunction: Bool { if case .function = kind { true } else { false } }
    var isEnumCase: Bool { if case .enumCase = kind { true } else { false } }
    var isConstant: Bool { if case .constant = kind { true } else { false } }
    var isStored: Bool { if case .variable = kind { !isRequirement } else { isConstant } }
    var isInstanceMember: Bool { !isLocal && !isStatic && !isEnumCase && !owner.isEmpty }

    /// The statements that a local is declared among.
    var block: Syntax { node.ancestors.first { $0.kind == .codeBlockItemList } ?? node }

    /// Whether it may change in ways that the files do not show: any `var` but a local, or a plain one of a struct.
    var isOpenToChange: Bool {
        guard case .variable = kind, !isLocal else { return false }
        let wrapper = node.parent?.parent?.as(VariableDeclSyntax.self)?.attributes.first?.trimmedDescription
        // State that only its initialiser sets is as good as a plain property.
        if wrapper == "@State", case .variable(nil) = kind { return false }
        return wrapper != nil || !isInstanceMember || isRequirement
    }

    var rawValue: ExprSyntax? { node.as(EnumCaseElementSyntax.self)?.rawValue?.value }

    /// The same name, with no value to follow.
    var opaque: SwiftDeclaration {
        var copy = self
        copy.kind = .opaque
        return copy
    }

    /// An initialiser's call of another.
    var delegation: FunctionCallExprSyntax? {
        guard case .function(_, let body?) = kind else { return nil }
        return body.lazy.compactMap { $0.item.as(FunctionCallExprSyntax.self) }.first {
            $0.name == "init" && $0.calledExpression.base?.isSelf == true
        }
    }

    func takesClosure(aliases: [String: String]) -> Bool { type.map { (aliases[$0] ?? $0).contains("->") } ?? false }

    /// The values and functions that a statement or a member declares. A subscript is named `subscript`.
    static func all(in node: Syntax) -> [SwiftDeclaration] {
        if let variables = node.as(VariableDeclSyntax.self) {
            return variables.bindings.flatMap { all(in: $0, of: variables) }
        } else if let function = node.as(FunctionDeclSyntax.self) {
            let kind = Kind.function(function.signature.parameterClause.parameters, body: function.body?.statements)
            let type = function.signature.returnClause?.type
            return [Self(function.name.name, kind, at: node, type: type, modifiers: function.modifiers)]
        } else if let initializer = node.as(InitializerDeclSyntax.self) {
            return [
                Self(
                    "init",
                    .function(initializer.signature.parameterClause.parameters, body: initializer.body?.statements),
                    at: node)
            ]
        } else if let index = node.as(SubscriptDeclSyntax.self) {
            let kind = Kind.function(index.parameterClause.parameters, body: index.accessorBlock?.getter)
            return [Self("subscript", kind, at: node, type: index.returnClause.type, modifiers: index.modifiers)]
        } else if let cases = node.as(EnumCaseDeclSyntax.self) {
            return cases.elements.map { Self($0.name.name, .enumCase, at: $0) }
        }
        return node.as(IfConfigDeclSyntax.self)?.statements.joined().flatMap { all(in: Syntax($0.item)) } ?? []
    }

    private static func all(in binding: PatternBindingSyntax, of variables: VariableDeclSyntax) -> [SwiftDeclaration] {
        guard let name = binding.pattern.as(IdentifierPatternSyntax.self)?.identifier.name else {
            return binding.pattern.tokens(viewMode: .sourceAccurate).map { Self($0.name, .opaque, at: $0) }
        }
        let initial = binding.initializer?.value
        let kind: Kind =
            binding.accessorBlock?.getter.map(Kind.computed)
            ?? (variables.bindingSpecifier.text == "let" ? .constant(initial) : .variable(initial))
        return [Self(name, kind, at: binding, type: binding.typeAnnotation?.type, modifiers: variables.modifiers)]
    }

    /// Matches arguments to parameters. Nil unless this is a function that takes these labels.
    func parameters(given arguments: [GivenArgument]) -> [(SyntaxIdentifier, ExprSyntax?)]? {
        guard case .function(let parameters, _) = kind else { return nil }
        var rest = arguments[...]
        var passed: [(SyntaxIdentifier, ExprSyntax?)] = []
        for parameter in parameters {
            let isLabelled = name != "subscript" || parameter.secondName != nil
            let takesClosure = parameter.defaultValue == nil || parameter.type.plainName.contains("->")
            let isNext =
                rest.first.map { $0.label.map { $0 == (isLabelled ? parameter.firstName.name : "_") } ?? takesClosure }
                ?? false
            if parameter.ellipsis != nil {
                rest = isNext ? rest.dropFirst().drop { $0.label == "_" } : rest
            } else if isNext || parameter.defaultValue != nil {
                passed.append((parameter.id, isNext ? rest.removeFirst().value : parameter.defaultValue?.value))
            } else {
                return nil
            }
        }
        return rest.isEmpty ? passed : nil
    }
}
