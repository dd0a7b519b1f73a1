import EffectProject
import SwiftSyntax

/// An index of Swift files, built in one walk: their types, members, calls and assignments.
struct SourceIndex {
    private(set) var calls: [FunctionCallExprSyntax] = []
    private(set) var callsByName: [String: [FunctionCallExprSyntax]] = [:]
    /// The calls that may be an initialiser's, by their type's last name.
    private(set) var constructionsByName: [String: [FunctionCallExprSyntax]] = [:]
    /// By the name of the variable.
    private(set) var changes: [String: [Change]] = [:]

    /// The last names of the types whose `init` is passed as a function, and so makes instances unseen.
    private(set) var passedInitializers: Set<String> = []
    private(set) var tupleLabels: Set<String> = []

    /// Each `x` in `x.arguments` or `x.function`, through which a shader can be mutated after it is made.
    private(set) var mutated: [ExprSyntax] = []
    /// Whether an extension of `Shader` touches its own arguments.
    private(set) var extendsArguments = false
    private(set) var membersOfAnyType: [String: [SwiftDeclaration]] = [:]
    /// By name, those that extend a protocol or another module's type.
    private(set) var extensionMembers: [String: [SwiftDeclaration]] = [:]
    /// Whether the files declare a `ShaderLibrary` that has nothing to do with SwiftUI's. Its members are not indexed.
    private(set) var hasUnrelatedShaderLibrary = false

    /// Each type's declarations, by its full name. An extension is none.
    private(set) var types: [String: [Syntax]] = ["ShaderLibrary": []]
    private(set) var aliases: [String: String] = [:]
    private(set) var supertypes: [String: [String]] = [:]
    /// By the last name of what they inherit from.
    private(set) var directSubtypes: [String: [String]] = [:]
    /// Members by their type's full name, which is empty for globals, and then by their own name.
    private(set) var members: [String: [String: [SwiftDeclaration]]] = [:]
    /// By each file's root.
    let modules: [SyntaxIdentifier: SwiftCallsRequest.File]

    init(_ files: [SwiftFile]) {
        modules = Dictionary(uniqueKeysWithValues: files.map { ($0.tree.id, $0.source) })
        for file in files { add(file.tree) }
        for (type, named) in members where !type.isEmpty && types[type]?.allSatisfy(isProtocol) != false {
            extensionMembers.merge(named, uniquingKeysWith: +)
        }
    }

    private mutating func add(_ node: Syntax) {
        if let change = Change(node), let name = change.target.lastName?.name.withoutProjection {
            changes[change.isInInitializer && name.hasPrefix("_") ? String(name.dropFirst()) : name, default: []]
                .append(change)
        }
        switch node.kind {
        case .functionCallExpr: addCall(node.cast(FunctionCallExprSyntax.self))
        case .memberAccessExpr:
            let access = node.cast(MemberAccessExprSyntax.self)
            if ["arguments", "function"].contains(access.declName.baseName.text), let base = access.base {
                mutated.append(base)
            }
            if access.declName.baseName.text == "init", node.parent?.kind != .functionCallExpr,
                let name = access.base?.lastName?.name
            {
                passedInitializers.insert(name)
            }
        case .tupleExpr: tupleLabels.formUnion(node.cast(TupleExprSyntax.self).elements.compactMap(\.label?.name))
        case .declReferenceExpr where node.cast(DeclReferenceExprSyntax.self).baseName.text == "arguments":
            extendsArguments = extendsArguments || node.enclosingType == "Shader"
        case .variableDecl, .functionDecl, .subscriptDecl, .enumCaseDecl, .initializerDecl: addMembers(in: node)
        case .typeAliasDecl:
            let alias = node.cast(TypeAliasDeclSyntax.self)
            aliases[Self.fullName(alias.name.name, at: node)] = alias.initializer.value.plainName
        case .structDecl, .enumDecl, .classDecl, .actorDecl, .protocolDecl, .extensionDecl:
            guard
                node.declaredTypeName != "ShaderLibrary" || node.kind == .extensionDecl
                    || node.mentions("ShaderFunction") || node.mentions("Shader")
            else {
                hasUnrelatedShaderLibrary = true
                return
            }
            addType(node)
        default: break
        }
        for child in node.children(viewMode: .sourceAccurate) where child.kind != .token { add(child) }
    }

    private mutating func addCall(_ call: FunctionCallExprSyntax) {
        calls.append(call)
        guard let name = call.name else { return }
        callsByName[name, default: []].append(call)
        var type = call.typeMade(expecting: name == "init" ? call.contextualType : nil)
        if type == "Self" { type = call.enclosingType }
        if let last = type?.split(separator: ".").last, last.first?.isLowercase == false {
            constructionsByName[String(last), default: []].append(call)
        }
    }

    private mutating func addMembers(in node: Syntax) {
        guard node.isMemberOrGlobal else { return }
        for member in SwiftDeclaration.all(in: node) {
            members[node.enclosingType, default: [:]][member.name, default: []].append(member)
            membersOfAnyType[member.name, default: []].append(member)
        }
    }

    private mutating func addType(_ node: Syntax) {
        guard let group = node.asProtocol((any DeclGroupSyntax).self), let name = node.declaredTypeName else { return }
        let fullName = Self.fullName(name, at: node)
        types[fullName, default: []] += node.kind == .extensionDecl ? [] : [node]
        for inherited in group.inheritanceClause?.inheritedTypes.map(\.type.plainName) ?? [] {
            supertypes[fullName, default: []].append(inherited)
            directSubtypes[inherited, default: []].append(fullName)
        }
    }

    private static func fullName(_ name: String, at node: Syntax) -> String {
        node.enclosingType.isEmpty ? name : "\(node.enclosingType).\(name)"
    }
}
