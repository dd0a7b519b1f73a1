/// A namespace, struct, function or block. The dump spells types as text, so their names are looked up again here.
final class NameScope {
    unowned let unit: TranslationUnit
    unowned let parent: NameScope?
    /// The names of the namespaces and structs from the file's scope down to this one. Nil within a function.
    let path: [String]?
    var isNamespace = false
    var isRecord = false
    /// Whether it is that of a lambda's struct.
    var isClosure = false
    /// How many declarations come before it.
    private let ordinal: Int
    /// Types, templates, namespaces and enum constants.
    var names: [String: Node] = [:]
    /// The namespaces that `using namespace` brings in. They are indices into the unit's scopes, since they may form a
    /// cycle.
    var usedScopes: [Int] = []
    var resolvedTypes: [String: MetalType] = [:]

    init(unit: TranslationUnit, parent: NameScope?, path: [String]?) {
        self.unit = unit
        self.parent = parent
        self.path = path
        ordinal = unit.declarationCount
    }

    /// A name declared in this scope or brought into it.
    func member(_ name: String) -> Node? {
        var pending = [self]
        var seen = Set<Int>()
        while let scope = pending.popLast() {
            if let found = scope.names[name] { return found }
            pending += scope.usedScopes.filter { seen.insert($0).inserted }.map { unit.scopes[$0] }
        }
        return nil
    }

    /// Clang spells a resolved type with all its namespaces, so such a name is looked for in blocks and at the top alone.
    func lookUp(_ name: String, isResolved: Bool, before limit: Int = .max) -> Node? {
        let isSkipped = isResolved && path != nil && parent != nil
        if !isSkipped, let found = member(name), !isNamespace || unit.firstDeclaration(of: found).ordinal < limit {
            return found
        }
        return parent?.lookUp(name, isResolved: isResolved, before: isNamespace || limit < .max ? limit : ordinal)
    }
}
