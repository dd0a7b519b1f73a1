import SwiftSyntax

/// Looks up types and their members, as far as one file can see another's.
extension SourceIndex {
    /// The full name of the type that `name` means at `node`. A generic parameter means its constraint.
    func type(named name: String, at node: some SyntaxProtocol) -> String? {
        let path = Syntax(node).enclosingType.split(separator: ".").map(String.init)
        if name == "Self" { return path.joined(separator: ".") }
        let declared = (0...path.count).reversed().lazy.compactMap { self.type(path.prefix($0) + [name]) }.first
        return declared ?? node.constraint(ofGenericParameter: name).flatMap { type([$0]) }
    }

    func type(_ path: some Sequence<String>) -> String? {
        let name = path.joined(separator: ".")
        let isKnown = declarations(ofType: name) != nil
        return aliases[name] ?? (isKnown ? name : nil)
    }

    func declaration(ofType name: String, from node: some SyntaxProtocol) -> Syntax? {
        nearest(declarations(ofType: name) ?? [], to: Syntax(node), node: \.self).first
    }

    /// The members that are visible from `node`, of the type or else of the nearest of its supertypes.
    func members(named name: String, of type: String, from node: some SyntaxProtocol) -> [SwiftDeclaration] {
        let node = Syntax(node)
        for owner in related(to: type, by: directSupertypes) {
            let all = ownMembers(named: name, of: owner).filter { isVisible($0, from: node) }
            // A protocol's requirement gives way to its default.
            let found = all.allSatisfy(\.isRequirement) ? all : all.filter { !$0.isRequirement }
            guard !found.isEmpty else { continue }
            return nearest(found, to: node, node: \.node, mayBeOverloads: found.contains(where: \.isFunction))
        }
        return []
    }

    /// Those that extend a protocol or another module's type.
    func extensionMembers(named name: String) -> [SwiftDeclaration] {
        membersOfAnyType(named: name).filter {
            !$0.owner.isEmpty && declarations(ofType: $0.owner)?.allSatisfy(isProtocol) != false
        }
    }

    func cases(of type: String, from node: some SyntaxProtocol) -> [SwiftDeclaration] {
        let members = declaration(ofType: type, from: node)?.as(EnumDeclSyntax.self)?.memberBlock.members
        return members?.filter { $0.decl.kind == .enumCaseDecl }.flatMap { SwiftDeclaration.all(in: Syntax($0.decl)) }
            ?? []
    }

    /// The structs, enums and classes that conform to a protocol or inherit from a class.
    func subtypes(of type: String) -> [String] {
        related(to: type, by: directSubtypes).dropFirst().filter {
            declarations(ofType: $0)?.contains(where: isProtocol) == false
        }
    }

    func inherits(_ type: String, fromOneOf names: Set<String>) -> Bool {
        !names.isDisjoint(with: related(to: type, by: directSupertypes))
    }

    /// The members of its type's protocols and superclasses through which a method may be called.
    func requirements(metBy method: SwiftDeclaration) -> [SwiftDeclaration] {
        related(to: method.owner, by: directSupertypes).dropFirst().flatMap { ownMembers(named: method.name, of: $0) }
    }

    func isProtocol(_ type: Syntax) -> Bool { type.kind == .protocolDecl }

    /// Whether a subclass or a conforming type may override the member.
    func isOverridable(_ member: SwiftDeclaration) -> Bool {
        guard let type = declaration(ofType: member.owner, from: member.node),
            member.modifiers.isDisjoint(with: ["private", "fileprivate", "final", "static"])
        else { return false }
        let isOpenClass = type.as(ClassDeclSyntax.self)?.modifiers.contains { $0.name.text == "final" } == false
        return isProtocol(type) || isOpenClass && !member.isStored
    }

    /// What a memberwise initialiser's call gives a property. A trailing closure goes to the last closure that has no
    /// argument.
    func memberwiseArgument(for property: SwiftDeclaration, in call: FunctionCallExprSyntax) -> ExprSyntax? {
        let given = call.givenArguments
        if let labelled = given.first(where: { $0.label == property.name }) { return labelled.value }
        guard let closure = call.trailingClosure,
            let list = property.node.ancestors.first(where: { $0.kind == .memberBlockItemList })
        else { return nil }
        let stored = list.cast(MemberBlockItemListSyntax.self).flatMap { SwiftDeclaration.all(in: Syntax($0.decl)) }
            .filter { $0.isStored && !$0.isStatic }
        let lastGiven = stored.lastIndex { member in call.arguments.labels.contains(member.name) } ?? -1
        for name in stored.compactMap(\.type) { _ = type(named: name, at: property.node) }
        let taker = stored[(lastGiven + 1)...].first { $0.takesClosure(aliases: aliases) }
        return taker?.node.id == property.node.id ? ExprSyntax(closure) : nil
    }

    func isVisible(_ member: SwiftDeclaration, from node: some SyntaxProtocol) -> Bool {
        member.isPrivate
            ? member.node.root.id == Syntax(node).root.id || Syntax(node).parent == nil
            : distance(to: member.node, from: Syntax(node)) < 3
    }

    /// Those in the same file hide those of the same module, which hide those of others.
    private func nearest<Item>(_ items: [Item], to place: Syntax, node: (Item) -> Syntax, mayBeOverloads: Bool = false)
        -> [Item]
    {
        guard items.count > 1 else { return items.filter { distance(to: node($0), from: place) < 3 } }
        let distances = items.map { max(distance(to: node($0), from: place), mayBeOverloads ? 1 : 0) }
        let least = min(distances.min()!, 2)
        return zip(items, distances).filter { $1 == least }.map(\.0)
    }

    /// 0 in one file, 1 in one module, 2 where it can be imported, and 3 where it cannot be seen.
    private func distance(to declaration: Syntax, from node: Syntax) -> Int {
        guard let theirs = file(of: declaration)?.source, let ours = file(of: node)?.source else { return 1 }
        return theirs.path == ours.path
            ? 0 : theirs.targets.contains(where: ours.targets.contains) ? 1 : theirs.isImportable ? 2 : 3
    }

    /// The type, and then all that `links` lead to from it, nearest first.
    private func related(to type: String, by links: (String) -> [String]) -> [String] {
        var all = [type]
        var seen: Set = [type]
        var next = 0
        while next < all.count {
            all += links(all[next]).filter { seen.insert($0).inserted }
            next += 1
        }
        return all
    }
}
