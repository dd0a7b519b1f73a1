import EffectModel
import Support

extension Symbols {
    init(of unit: TranslationUnit) {
        self.init()
        let own = unit.definitions.filter { $0[.mangledName] != nil && !$0.flag(.isImplicit) && unit.isUsers($0) }
        // Two effects of one name have a rule of their own.
        definitions = own.filter { !unit.isStitchable($0) }.compactMap(\.asDefinition)
        headerFolders = Set(unit.includes.map(\.parent)).sorted()
        guard unit.hasUndefinedDeclaration else { return }

        // Only the code that a compiler emits needs its callees.
        var pending = Array(own.filter { $0.linkage == .external }.reversed())
        var seen = Set(pending.map(ObjectIdentifier.init))
        while let definition = pending.popLast() {
            for (use, declaration) in definition.usedDeclarations {
                let defined = unit.definition(of: declaration)
                guard seen.insert(ObjectIdentifier(defined ?? unit.firstDeclaration(of: declaration))).inserted else {
                    continue
                }
                if let defined {
                    pending.append(defined)
                } else if declaration.needsDefinition, !unit.overloads.hasOthers(than: declaration),
                    let symbol = declaration.symbol, let place = use.place
                {
                    references.append(Reference(to: symbol, at: place))
                }
            }
        }
    }
}

extension Node {
    var symbol: Symbols.Symbol? {
        guard var linkName = self[.mangledName], let place else { return nil }
        if hasAttribute("EnableIfAttr") { linkName.replace(ClangWorkarounds.overloadMangling, with: "") }
        // Apple's mangling has the address spaces in it.
        let spaces = isFunction ? spaceSignature.map { String($0.ordinal) }.joined() : ""
        return Symbols.Symbol(linkName: linkName + "." + spaces, name: name, place: place)
    }

    var asDefinition: Symbols.Definition? { symbol.map { Symbols.Definition($0, linkage: linkage) } }

    /// By C++'s rules, in which `constant` counts as `const`.
    var linkage: Symbols.Linkage {
        let declarations = Array(sequence(first: self) { self.unit.declaration($0[.previousDecl]) })
        func any(_ test: (Node) -> Bool) -> Bool { declarations.contains(where: test) }
        let isInline = any { $0.flag(.inline) } || isFunction && flag(.constexpr)
        let isPrivate =
            any { $0[.storageClass] == "static" } || !isFunction && !isInline && !any { $0[.storageClass] == "extern" }
        if isPrivate && !scope.isRecord || self[.mangledName]?.contains("_GLOBAL__N") == true { return .internal }
        if isInstance { return .shared }
        let isInItsStruct = scope.isRecord && self[.parentDeclContextId] == nil || isFriend || scope.path == nil
        guard isInline || isInItsStruct else { return .external }
        return any { $0.flag(.isUsed) } ? .shared : .unusedInline
    }

    /// Whether a use of this declaration is a link error unless some file defines it.
    var needsDefinition: Bool {
        let isGlobal = kind == "VarDecl" && (scope.path != nil || self[.storageClass] == "extern")
        guard isFunction || isGlobal, flag(.isUsed), !isPattern, !flag(.isImplicit), self[.explicitlyDefaulted] == nil,
            unit.isUsers(self), !hasAttribute("LoaderUninitializedAttr"), let start
        else { return false }
        // A pipeline supplies a `[[visible]]` function when it is made.
        return source?.text(from: start.offset - 40, to: (nameToken ?? start).offset).contains("visible") != true
    }

    /// The user's functions and variables that this definition names, each with where it does so.
    fileprivate var usedDeclarations: [(use: Node, declaration: Node)] {
        if kind == "UnaryExprOrTypeTraitExpr" { return [] }
        var named = unit.declaration(object(.referencedDecl)?.id ?? self[.referencedMemberDecl])
        if kind == "CXXConstructExpr" || kind == "CXXTemporaryObjectExpr" { named = constructor }
        return (named.map { [(self, $0)] } ?? []) + inner.flatMap(\.usedDeclarations)
    }
}
