import Support

/// A declaration, statement, expression or type from clang's JSON dump.
final class Node {
    /// The keys that we read. The parser passes over all others.
    enum Key: String {
        case id, kind, loc, range, inner
        case arrayFiller = "array_filler"
        case initStyle = "init"

        case name, mangledName, value, opcode, castKind, valueCategory, storageClass, tagUsed, explicitlyDefaulted
        case isArrow, isPostfix, isImplicit, isInline, isBitfield, hasInit, hasVar, list, completeDefinition, virtual
        case previousDecl, referencedMemberDecl, parentDeclContextId, qualType, desugaredQualType
        case type, ctorType, argType, computeLHSType, fixedUnderlyingType, delegatingInit, bases
        case inherited, inline, constexpr, isInvalid, tls, field
        case referencedDecl, anyInit, decl, nominatedNamespace, aliasedNamespace, target, isUsed
    }

    /// A token of the file that `place` names. For one that a macro gave, it is that macro's name.
    struct Token {
        let offset, length, line: Int
        let isInMacro: Bool
    }

    /// Empty for a part that a statement leaves out, such as a `for`'s condition.
    var kind = ""
    var id: String?
    /// The place of a declaration's name, or of any other node's start. Within a macro, it is where that was used.
    var place: SourcePlace?
    /// Its first and last tokens, and a declaration's name.
    var start, end, nameToken: Token?
    /// Where a macro's definition has its first token, if a macro gave that.
    var startInMacro: (file: FilePath, offset: Int)?
    /// The children, without comments and attributes.
    var inner: [Node] = []
    var attributes: [Node] = []
    /// What the elements that an array's initialiser leaves out are set to.
    var filler: Node?
    var isStitchable = false
    /// Whether it is part of a template as written, whose types are not yet known.
    var isPattern = false
    /// Whether it is part of a template's instance.
    var isInstance = false
    /// Whether it is declared as a friend, within a struct.
    var isFriend = false
    /// How many declarations come before this one.
    var ordinal = 0
    var texts: [(key: Key, text: String)] = []
    var objects: [(key: Key, node: Node)] = []
    /// Where the names in its type are looked up. The translation unit sets this and keeps it alive.
    unowned var scope: NameScope!

    subscript(key: Key) -> String? { texts.first { $0.key == key }?.text }

    func object(_ key: Key) -> Node? { objects.first { $0.key == key }?.node }
    func flag(_ key: Key) -> Bool { self[key] == "true" }

    var name: String { self[.name] ?? "" }
    var unit: TranslationUnit { scope.unit }
    var isLValue: Bool { self[.valueCategory] == "lvalue" }
    var isConst: Bool { spelling(.type).hasPrefix("const ") }
    var isReference: Bool { spelling(.type).hasSuffix("&") || spelling(.type).contains("(&)") }
    var isFunction: Bool { kind == "FunctionDecl" || isMethod }
    var isMethod: Bool { kind == "CXXMethodDecl" || kind == "CXXConstructorDecl" || kind == "CXXConversionDecl" }
    var body: Node? { inner.last { $0.kind == "CompoundStmt" } }
    var parameters: [Node] { inner.filter { $0.kind == "ParmVarDecl" } }
    var fields: [Node] { inner.filter { $0.kind == "FieldDecl" } }

    /// A type's text, without the outermost aliases.
    func spelling(_ key: Key) -> String { object(key).flatMap { $0[.desugaredQualType] ?? $0[.qualType] } ?? "" }

    /// The expression within any parentheses.
    var unwrapped: Node { kind == "ParenExpr" ? inner[0].unwrapped : self }

    /// The expression within any parentheses and changes of constness.
    var bare: Node { kind == "ParenExpr" || self[.castKind] == "NoOp" ? inner[0].bare : self }

    func contains(where test: (Node) -> Bool) -> Bool { test(self) || inner.contains { $0.contains(where: test) } }

    /// This node and those below it that pass the test, outer ones first.
    func descendants(where test: (Node) -> Bool) -> [Node] {
        (test(self) ? [self] : []) + inner.flatMap { $0.descendants(where: test) }
    }

    func error(_ message: String, fixIts: [FixIt] = []) -> Diagnostic {
        var error = Diagnostic(message, at: place)
        error.fixIts = fixIts
        return error
    }

    func unsupported(type spelling: String) -> Diagnostic {
        unsupported("the type '\(inMetalSpelling(spelling))'")
    }

    /// An error for valid Metal that StitchFX cannot run.
    func unsupported(_ what: String) -> Diagnostic { error("StitchFX cannot run \(what)") }
}
