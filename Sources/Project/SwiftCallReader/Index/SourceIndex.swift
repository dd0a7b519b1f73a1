import EffectProject
import Support
import SwiftSyntax

/// An index of Swift files: their types, members, calls and assignments. A file is parsed only once a question is asked
/// that it may have a part in answering, since most of an app has nothing to do with its shaders.
final class SourceIndex {
    let words: WordIndex
    private let texts: [SwiftFile.Text]
    private var parsed: [Int32: SwiftFile] = [:]
    private var filesByRoot: [SyntaxIdentifier: SwiftFile] = [:]
    /// For each role, the names whose files have all been parsed.
    private var asked: [Set<String>] = WordIndex.Role.allCases.map { _ in [] }

    private var askedMembers: Set<[String]> = []

    private var callsByName: [String: [FunctionCallExprSyntax]] = [:]
    private var constructionsByName: [String: [FunctionCallExprSyntax]] = [:]
    private var changesByName: [String: [Change]] = [:]
    private var passedInitializers: Set<String> = []
    private var membersByName: [String: [SwiftDeclaration]] = [:]
    private var types: [String: [Syntax]] = ["ShaderLibrary": []]
    private var supertypesByType: [String: [String]] = [:]
    private var subtypesByType: [String: [String]] = [:]
    private var membersByType: [String: [String: [SwiftDeclaration]]] = [:]
    /// Those of the files that are parsed so far.
    private(set) var aliases: [String: String] = [:]

    /// Each `x` in `x.arguments` or `x.function`, through which a shader can be mutated after it is made.
    private(set) var mutated: [ExprSyntax] = []
    /// Whether an extension of `Shader` touches its own arguments.
    private(set) var extendsArguments = false
    /// Whether the files declare a `ShaderLibrary` that has nothing to do with SwiftUI's. Its members are not indexed.
    private(set) var hasUnrelatedShaderLibrary = false

    init(_ texts: [SwiftFile.Text]) {
        self.texts = texts
        words = WordIndex(texts.lazy.map(\.bytes))
    }

    // MARK: Files

    var parsedFiles: [SwiftFile] { parsed.keys.sorted().map(file) }

    func file(of node: some SyntaxProtocol) -> SwiftFile? { filesByRoot[node.root.id] }

    func file(at position: Int32) -> SwiftFile {
        parsed[position] ?? addFile(at: position, tree: SwiftFile.parse(texts[Int(position)].bytes))
    }

    /// On every core, where there are several.
    func parse(_ positions: [Int32]) {
        let new = positions.filter { parsed[$0] == nil }.uniqued(by: \.self)
        let trees = new.map { texts[Int($0)].bytes }.concurrentResults { text in
            try withLargeStack { SwiftFile.parse(text) }
        }
        for (position, tree) in zip(new, trees) {
            _ = (try? tree.get()).map { addFile(at: position, tree: $0) } ?? file(at: position)
        }
    }

    private func addFile(at position: Int32, tree: Syntax) -> SwiftFile {
        let file = SwiftFile(texts[Int(position)].source, tree: tree)
        parsed[position] = file
        filesByRoot[file.tree.id] = file
        add(file.tree, of: file)
        return file
    }

    /// Parses the files that may have the name in this role.
    private func parseFiles(with name: String, as role: WordIndex.Role) {
        guard asked[role.rawValue].insert(name).inserted else { return }
        parse(words.files(with: name, as: role))
    }

    // MARK: Questions

    /// With `isInOneFile`, those outside the files that are parsed already are not wanted.
    func calls(named name: String, isInOneFile: Bool = false) -> [FunctionCallExprSyntax] {
        if !isInOneFile { parseFiles(with: name, as: .mention) }
        return callsByName[name, default: []]
    }

    /// By the name of the variable. `isInOneFile` is as for `calls`.
    func changes(named name: String, isInOneFile: Bool) -> [Change] {
        if !isInOneFile { parseFiles(with: name, as: .change) }
        return changesByName[name, default: []]
    }

    /// The calls that may be an initialiser's, by their type's last name.
    func constructions(named name: String) -> [FunctionCallExprSyntax] {
        parseFiles(with: name, as: .mention)
        return constructionsByName[name, default: []]
    }

    /// Whether the `init` of a type with this last name is passed as a function, and so makes instances unseen.
    func isInitializerPassed(of name: String) -> Bool {
        parseFiles(with: name, as: .mention)
        return passedInitializers.contains(name)
    }

    func membersOfAnyType(named name: String) -> [SwiftDeclaration] {
        parseFiles(with: name, as: .member)
        return membersByName[name, default: []]
    }

    /// The type is given by its full name, which is empty for globals.
    func ownMembers(named name: String, of type: String) -> [SwiftDeclaration] {
        type.isEmpty ? parseFiles(with: name, as: .global) : parseFiles(with: type, as: .type)
        if ["init", "subscript"].contains(name) {
            parseFiles(with: type, as: .extended)
        } else if !type.isEmpty, askedMembers.insert([type, name]).inserted {
            let both = WordIndex.intersection(
                words.files(with: type, as: .extended), words.files(with: name, as: .member))
            parse(both)
        }
        return membersByType[type]?[name] ?? []
    }

    /// By its full name. Nil if it is neither declared nor extended, and empty if it is only extended.
    func declarations(ofType name: String) -> [Syntax]? {
        parseFiles(with: name, as: .type)
        return types[name] ?? (mayHave(name, as: .extended) ? [] : nil)
    }

    func directSupertypes(of type: String) -> [String] {
        parseFiles(with: type, as: .type)
        return supertypesByType[type, default: []]
    }

    func directSubtypes(of type: String) -> [String] {
        parseFiles(with: type, as: .mention)
        return subtypesByType[type, default: []]
    }

    /// A quick test, which parses nothing.
    func mayHave(_ name: String, as role: WordIndex.Role) -> Bool {
        role == .member && membersByName[name] != nil || !words.files(with: name, as: role).isEmpty
    }

    // MARK: Indexing

    private func add(_ node: Syntax, of file: SwiftFile) {
        if let change = Change(node), let name = change.target.lastName?.name.withoutProjection {
            changesByName[change.isInInitializer && name.hasPrefix("_") ? String(name.dropFirst()) : name, default: []]
                .append(change)
        }
        switch node.kind {
        case .functionCallExpr: addCall(node.cast(FunctionCallExprSyntax.self), of: file)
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
        case .declReferenceExpr where node.cast(DeclReferenceExprSyntax.self).baseName.text == "arguments":
            extendsArguments = extendsArguments || node.enclosingType == "Shader"
        case .variableDecl, .functionDecl, .subscriptDecl, .enumCaseDecl, .initializerDecl:
            addMembers(in: node, of: file)
        case .typeAliasDecl:
            let alias = node.cast(TypeAliasDeclSyntax.self)
            file.aliases.append(alias)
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
        for child in node.children(viewMode: .sourceAccurate) where child.kind != .token { add(child, of: file) }
    }

    private func addCall(_ call: FunctionCallExprSyntax, of file: SwiftFile) {
        file.calls.append(call)
        guard let name = call.name else { return }
        callsByName[name, default: []].append(call)
        var type = call.typeMade(expecting: name == "init" ? call.contextualType : nil)
        if type == "Self" { type = call.enclosingType }
        if let last = type?.split(separator: ".").last, last.first?.isLowercase == false {
            constructionsByName[String(last), default: []].append(call)
        }
    }

    private func addMembers(in node: Syntax, of file: SwiftFile) {
        guard node.isMemberOrGlobal else { return }
        for member in SwiftDeclaration.all(in: node) {
            file.members.append(member)
            membersByType[node.enclosingType, default: [:]][member.name, default: []].append(member)
            membersByName[member.name, default: []].append(member)
        }
    }

    private func addType(_ node: Syntax) {
        guard let group = node.asProtocol((any DeclGroupSyntax).self), let name = node.declaredTypeName else { return }
        let fullName = Self.fullName(name, at: node)
        types[fullName, default: []] += node.kind == .extensionDecl ? [] : [node]
        for inherited in group.inheritanceClause?.inheritedTypes.map(\.type.plainName) ?? [] {
            supertypesByType[fullName, default: []].append(inherited)
            subtypesByType[inherited, default: []].append(fullName)
        }
    }

    private static func fullName(_ name: String, at node: Syntax) -> String {
        node.enclosingType.isEmpty ? name : "\(node.enclosingType).\(name)"
    }
}
