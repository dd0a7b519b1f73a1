import EffectModel
import Support

/// One file's syntax tree, indexed. The library is precompiled and so is not in it: an unknown id is the library's.
final class TranslationUnit {
    let path: FilePath
    let sources: SourceBuffers
    let version: MetalVersion
    /// The user's headers.
    let includes: [FilePath]
    private(set) var scopes: [NameScope] = []
    /// Structs and enums by name, or by `line:column` for those without one.
    private(set) var tags: [String: [Node]] = [:]
    /// Functions with bodies and variables with values, in order. Templates appear as their instances.
    private(set) var definitions: [Node] = []

    /// Whether a pragma turns contraction off. Not fusing is always allowed, so one anywhere counts for the whole unit.
    private(set) lazy var forbidsContraction = texts.contains(where: Pragmas.forbidContraction)
    /// Whether a pragma allows what Apple keeps for its own headers, such as derived classes.
    private(set) lazy var enablesInternals = texts.contains { $0.offset(of: "METAL internals".utf8) != nil }
    /// Whether any text has a word that makes a function a vertex, fragment, kernel or visible one.
    private(set) lazy var mentionsOtherStages = texts.contains { text in
        ["vertex", "fragment", "kernel"].contains { isMentioned($0, in: text) }
    }
    private(set) lazy var overloads = SpaceOverloads(
        of: nodes.filter { $0.isFunction && $0.scope != nil && !$0.flag(.isImplicit) })
    /// The aliases that name an address space.
    private(set) lazy var spacedAliases = findSpacedAliases()
    /// The words that may bring an address space into a type: those aliases, templates' parameters and `auto`.
    private(set) lazy var openTypeNames = spacedAliases.union(
        ["auto", "decltype"] + nodes.filter { $0.kind == "TemplateTypeParmDecl" }.map(\.name))
    /// Whether the file has included `<metal_stdlib>`.
    private(set) var includesLibrary = false
    /// The aliases that have an alignment of their own, and the aliases of those.
    private(set) var alignedAliases: [String] = []

    /// From version 22, clang spells a struct or an enum as it was written, which may have been in another scope. These
    /// are the names that then have several meanings.
    private(set) var ambiguousNames: [String] = []

    private let nodes: [Node]
    private let headerFolder: FilePath
    private var declarations: [String: Node] = [:]
    private var innerScopes: [String: Int] = [:]
    private var definitionsByFirstID: [String: Node] = [:]
    private var positions: [String: Int] = [:]
    /// An enum's declaration, by its constants' ids.
    private var enums: [String: Node] = [:]
    /// From a template's instance to the template.
    private var templates: [ObjectIdentifier: Node] = [:]
    private var unionFields: Set<String> = []

    /// `headerFolder` has our own headers.
    init(
        path: FilePath, includes: [FilePath], json: [UInt8], patches: SourcePatches, headerFolder: FilePath,
        version: MetalVersion
    ) throws {
        sources = patches.sources
        self.headerFolder = headerFolder
        self.version = version
        self.path = path
        self.includes = includes
        nodes = try ASTParser.parse(json, of: [path] + includes, patches: patches)
        scopes = [NameScope(unit: self, parent: nil, path: [])]
        index(root, in: scopes[0])
        // <metal_stdlib> declares this alias to show how clang spells a struct from a namespace.
        let probe = nodes.first { $0.kind == "TypedefDecl" && $0.name == "__stitchfx_spelling" }
        includesLibrary = probe != nil
        if probe?.spelling(.type).contains("::") == false {
            let ambiguous = tags.filter { Set($1.map(\.scope.path)).count > 1 || plainLibraryTypes[$0] != nil }
            ambiguousNames = Array(ambiguous.keys)
        }
    }

    deinit {
        // Freeing a deep tree from its root would overflow a small stack.
        for node in nodes { node.inner = [] }
    }

    var root: Node { nodes[0] }
    /// The user's file and headers.
    var texts: [[UInt8]] { ([path] + includes).map { sources[$0].bytes } }
    /// The outermost ones, less those of our headers.
    var usersDeclarations: [Node] { root.inner.filter(isUsers) }
    var hasUndefinedDeclaration: Bool {
        declarations.values.contains { $0.flag(.isUsed) && definition(of: $0) == nil && $0.needsDefinition }
    }

    var declarationCount: Int { declarations.count }

    func isUsers(_ node: Node) -> Bool { node.place.map { $0.file.relative(to: headerFolder) == nil } ?? false }
    func declaration(_ id: String?) -> Node? { id.flatMap { declarations[$0] } }
    func innerScope(of node: Node) -> NameScope? { node.id.flatMap { innerScopes[$0] }.map { scopes[$0] } }
    func definition(of declaration: Node) -> Node? {
        firstDeclaration(of: declaration).id.flatMap { definitionsByFirstID[$0] }
    }

    /// The attributes that `#pragma pack` has left on structs, in order.
    var packings: [Node] { nodes.filter { $0.kind == "MaxFieldAlignmentAttr" } }

    func isInUnion(_ field: Node) -> Bool { field.id.map(unionFields.contains) ?? false }
    func enumeration(of constant: Node) -> Node? { constant.id.flatMap { enums[$0] } }

    /// A field's position in its struct, or an enum constant's value.
    func position(of declaration: Node) -> Int? { declaration.id.flatMap { positions[$0] } }

    /// The length of a pack of a function's parameters, or of its own or its struct's template's arguments.
    func packSize(named name: String, in function: Node) -> Int? {
        let owners = tags.values.joined().filter { innerScope(of: $0) === function.scope }
        for instance in [function] + owners {
            guard let template = templates[ObjectIdentifier(instance)] else { continue }
            let parameters = template.inner.filter { $0.kind.hasSuffix("ParmDecl") }
            let arguments = instance.inner.filter { $0.kind == "TemplateArgument" }
            if let pack = zip(parameters, arguments).first(where: { $0.0.name == name })?.1 { return pack.inner.count }
            let pattern = template.inner.first(where: \.isFunction)
            if pattern?.parameters.contains(where: { $0.name == name }) == true {
                return instance.parameters.count { $0.name == name }
            }
        }
        return nil
    }

    func firstDeclaration(of node: Node) -> Node { declaration(node[.previousDecl]).map(firstDeclaration) ?? node }

    func isStitchable(_ function: Node) -> Bool {
        function.isStitchable || declaration(function[.previousDecl]).map(isStitchable) == true
    }

    func usesAlignedAlias(_ node: Node, in key: Node.Key = .type) -> Bool {
        alignedAliases.contains { isMentioned($0, in: Array((node.object(key)?[.qualType] ?? "").utf8)) }
    }

    func isAmbiguous(_ spelling: String) -> Bool {
        ambiguousNames.contains { isMentioned($0, in: Array(spelling.utf8)) }
    }

    private func findSpacedAliases() -> Set<String> {
        var names: Set<String> = []
        for alias in nodes where alias.scope != nil && (alias.kind == "TypedefDecl" || alias.kind == "TypeAliasDecl") {
            guard !alias.flag(.isImplicit), let start = alias.start, let end = alias.end, isUsers(alias) else {
                continue
            }
            // A `using` keeps no attributes, and a macro in it may stand for any space.
            let words = alias.source?.words(from: start.offset, to: end.offset + end.length).map(\.text) ?? []
            let type = Array((alias.object(.type)?[.qualType] ?? "").utf8)
            let hasMacro = alias.kind == "TypeAliasDecl" && words.dropFirst(2).contains { !isMentioned($0, in: type) }
            if hasMacro || !alias.writtenSpaces.isEmpty || !names.isDisjoint(with: words) { names.insert(alias.name) }
        }
        return names
    }

    private func index(_ node: Node, in outer: NameScope) {
        let owner = node.isFunction || node.kind == "VarDecl" ? declaration(node[.parentDeclContextId]) : nil
        let scope = owner.flatMap(innerScope) ?? outer
        node.scope = scope
        node.filler.map { index($0, in: scope) }
        if node.kind == "ClassTemplateSpecializationDecl" || owner?.isInstance == true { node.isInstance = true }
        // A member of a template that is defined outside it.
        if owner?.isPattern == true { node.isPattern = true }
        if node.kind.hasSuffix("Decl") { register(node, in: scope, isPattern: node.isPattern) }
        var innerScope = openScope(for: node, in: scope)
        let isTemplate = node.kind.hasSuffix("TemplateDecl")
        let pattern = isTemplate ? node.inner.first { !$0.kind.hasSuffix("ParmDecl") } : nil
        for child in node.inner {
            let declaresType = child.kind == "DeclStmt" && child.inner.contains { $0.kind != "VarDecl" }
            if node.kind == "CompoundStmt" && declaresType {
                // The statements before it must not see the names that it declares.
                innerScope = NameScope(unit: self, parent: innerScope, path: nil)
                scopes.append(innerScope)
            }
            let isPartial = child.kind.hasSuffix("PartialSpecializationDecl")
            // A template names itself, so its pattern and instances must not take the name.
            let named = scope.names[node.name]
            child.isFriend = node.kind == "FriendDecl"
            child.isPattern = node.isPattern || isPartial || child === pattern
            child.isInstance = node.isInstance || isTemplate && child !== pattern
            if isTemplate { templates[ObjectIdentifier(child)] = node }
            index(child, in: innerScope)
            if node.kind == "LambdaExpr", child === node.inner.first { self.innerScope(of: child)?.isClosure = true }
            if isTemplate { scope.names[node.name] = named }
        }
    }

    private func register(_ node: Node, in scope: NameScope, isPattern: Bool) {
        // A declaration that is listed twice has its contents once.
        guard let id = node.id, declarations[id]?.inner.isEmpty != false else { return }
        node.ordinal = declarationCount
        declarations[id] = node
        switch node.kind {
        case "CXXRecordDecl" where node.flag(.completeDefinition), "EnumDecl", "ClassTemplateSpecializationDecl":
            number(node)
            guard !isPattern else { return }
            let place = "\(node.place?.line ?? 0):\(node.place?.column ?? 0)"
            tags[node.name.isEmpty ? place : node.name, default: []].append(node)
            if node.kind != "ClassTemplateSpecializationDecl" { scope.names[node.name] = node }
        case "TypedefDecl", "TypeAliasDecl":
            // `typedef struct A A` must not hide the struct.
            if scope.names[node.name] == nil { scope.names[node.name] = node }
            if node.hasAttribute("AlignedAttr") || usesAlignedAlias(node) { alignedAliases.append(node.name) }
        case "ClassTemplateDecl", "EnumConstantDecl": scope.names[node.name] = node
        case "NamespaceAliasDecl": scope.names[node.name] = declaration(node.object(.aliasedNamespace)?.id)
        case "UsingDecl" where scope.path == nil:
            // Within a function, the dump has the name and not what it stands for.
            if case .name(let components) = TypeSpelling(node.name), let name = components.last?.name {
                scope.names[name] = scope.declaration(named: components, isResolved: false)
            }
        case "UsingShadowDecl": declaration(node.object(.target)?.id).map { scope.names[$0.name] = $0 }
        case "UsingDirectiveDecl":
            scope.usedScopes += [node.object(.nominatedNamespace)?.id.flatMap { innerScopes[$0] }].compactMap { $0 }
        default:
            let isVariable = node.kind == "VarDecl" || node.kind == "VarTemplateSpecializationDecl"
            let isOnlyDeclared = node.inner.isEmpty && (node.isConst || node[.storageClass] == "extern")
            let isDefinition = node.isFunction ? node.body != nil : isVariable && !isOnlyDeclared
            guard isDefinition, !isPattern, let first = firstDeclaration(of: node).id else { return }
            definitionsByFirstID[first] = node
            if node.isFunction || scope.path != nil { definitions.append(node) }
        }
    }

    /// Numbers a struct's fields or an enum's constants. The dump gives a constant's value only where the source does.
    private func number(_ tag: Node) {
        var next = 0
        for member in tag.inner where member.kind == "FieldDecl" || member.kind == "EnumConstantDecl" {
            if member.kind == "EnumConstantDecl" {
                member.id.map { enums[$0] = tag }
                next = member.explicitValue.flatMap(Int.init(clangValue:)) ?? next
            }
            if tag[.tagUsed] == "union", let id = member.id { unionFields.insert(id) }
            member.id.map { positions[$0] = next }
            next &+= 1
        }
    }

    private func openScope(for node: Node, in scope: NameScope) -> NameScope {
        let path: [String]?
        switch node.kind {
        case "NamespaceDecl":
            if node.name.isEmpty { return scope }
            if let id = node.id, let earlier = scope.names[node.name]?.id.flatMap({ innerScopes[$0] }) {
                innerScopes[id] = earlier
                return scopes[earlier]
            }
            scope.names[node.name] = node
            path = scope.path.map { $0 + [node.name] }
            if node.flag(.isInline) { scope.usedScopes.append(scopes.count) }
        case "EnumDecl", "CXXRecordDecl", "ClassTemplateSpecializationDecl":
            if node.inner.isEmpty { return scope }
            path = scope.path.map { $0 + [node.name] }
        case "CompoundStmt": path = nil
        default:
            guard node.isFunction else { return scope }
            path = nil
        }
        node.id.map { innerScopes[$0] = scopes.count }
        scopes.append(NameScope(unit: self, parent: scope, path: path))
        scopes[scopes.count - 1].isNamespace = node.kind == "NamespaceDecl"
        scopes[scopes.count - 1].isRecord =
            node.kind == "CXXRecordDecl" || node.kind == "ClassTemplateSpecializationDecl"
        return scopes[scopes.count - 1]
    }
}

extension Node {
    /// The number that clang worked out for an enum's constant or an attribute, if the source gives one.
    var explicitValue: String? { inner.first.flatMap { $0[.value] ?? $0.explicitValue } }
}

extension Int {
    /// An integer or a bool as the dump prints it. The largest unsigned ones wrap.
    init?(clangValue text: String) {
        guard let number = Int(text) ?? UInt(text).map(Int.init(bitPattern:)) ?? ["true": 1, "false": 0][text] else {
            return nil
        }
        self = number
    }
}
