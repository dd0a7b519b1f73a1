import Support

/// Finds what C++ accepts under our headers and Xcode rejects.
///
/// A rule cites the Metal Shading Language Specification 2.2 by section, Apple's headers by name, or the words of Apple's
/// compiler. Where there is no such evidence there is no rule, since a false error is worse than a missed one.
struct InvalidMetal {
    private let unit: TranslationUnit
    private let clangErrors: [Diagnostic]
    private var errors: [Diagnostic] = []

    /// Expressions near one of `clangErrors` are not judged, since clang has made them up as best it could.
    static func errors(in unit: TranslationUnit, besides clangErrors: [Diagnostic]) -> [Diagnostic] {
        var search = InvalidMetal(unit: unit, clangErrors: clangErrors)
        for declaration in unit.usersDeclarations { search.visit(declaration, in: nil) }
        return search.errors.uniqued(by: \.self)
    }

    private mutating func visit(_ node: Node, in function: Node?) {
        let isGenerated = node.isFunction && (node.flag(.isImplicit) || node[.explicitlyDefaulted] != nil)
        guard !isGenerated, !node.flag(.isInvalid), !node.isForAnotherFramework else { return }
        let isSound = clangErrors.isEmpty || !clangErrors.contains { node.spans($0.place) }
        if isSound || node.isFunction || node.kind == "CXXRecordDecl" {
            var error = LanguageRules.error(in: node) ?? AddressSpaceRules.error(inDeclaration: node)
            if isSound, !node.isPattern {
                error = error ?? VectorRules.error(in: node) ?? AddressSpaceRules.error(inUse: node, within: function)
            }
            if let error { errors.append(error) }
        }
        // A lambda's body is listed again after its struct.
        for child in node.inner.dropLast(node.kind == "LambdaExpr" ? 1 : 0) {
            visit(child, in: node.isFunction ? node : function)
        }
    }
}
