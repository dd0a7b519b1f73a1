import SwiftSyntax

/// One argument of a call.
struct GivenArgument {
    /// `_` for none. Nil for the first trailing closure, which takes any label.
    let label: String?
    let value: ExprSyntax
}

extension LabeledExprListSyntax {
    /// The argument labels, with `_` for none.
    var labels: [String] { map { $0.label?.name ?? "_" } }
    var given: [GivenArgument] { zip(labels, self).map { GivenArgument(label: $0, value: $1.expression) } }

    subscript(label label: String) -> ExprSyntax? { first { $0.label?.name == label }?.expression }
}

extension FunctionCallExprSyntax {
    var name: String? {
        (calledExpression.as(GenericSpecializationExprSyntax.self)?.expression ?? calledExpression).lastName?.name
    }

    var givenArguments: [GivenArgument] {
        arguments.given + [trailingClosure].compactMap { $0.map { GivenArgument(label: nil, value: ExprSyntax($0)) } }
            + additionalTrailingClosures.map { GivenArgument(label: $0.label.name, value: ExprSyntax($0.closure)) }
    }

    /// The `T` in `T(...)` or `T.init(...)`. For `.init(...)`, the expected type.
    func typeMade(expecting type: String?) -> String? {
        name == "init" ? calledExpression.base?.lastName?.name ?? type : name
    }

    /// The type that an annotation gives it, as the value of a variable or an element of one.
    var contextualType: String? {
        let path = ancestors.prefix {
            [.arrayElement, .arrayElementList, .arrayExpr, .initializerClause].contains($0.kind)
        }
        let declared = ancestors.dropFirst(Array(path).count).first { _ in true }?.as(PatternBindingSyntax.self)?
            .typeAnnotation?.type.plainName
        return path.filter { $0.kind == .arrayExpr }.reduce(declared) { type, _ in type?.elementType }
    }
}

extension ClosureExprSyntax {
    /// The named parameters, with their types where those are written.
    var parameters: [(name: TokenSyntax, type: TypeSyntax?)] {
        switch signature?.parameterClause {
        case .simpleInput(let list): list.map { ($0.name, nil) }
        case .parameterClause(let clause): clause.parameters.map { ($0.secondName ?? $0.firstName, $0.type) }
        default: []
        }
    }

    /// The nodes that stand for a parameter: its name, or each use of its `$0`.
    func declarations(ofParameterAt position: Int) -> [Syntax] {
        guard signature?.parameterClause == nil else {
            return parameters.dropFirst(position).prefix(1).map { Syntax($0.name) }
        }
        return tokens(viewMode: .sourceAccurate).filter { $0.text == "$\(position)" }.compactMap(\.parent)
    }
}

extension StringLiteralExprSyntax {
    init(text: String) {
        self.init(
            openingQuote: .stringQuoteToken(),
            segments: [.stringSegment(StringSegmentSyntax(content: .stringSegment(text)))],
            closingQuote: .stringQuoteToken())
    }

    /// Nil if it has an interpolation or an escape.
    var plainText: String? {
        let parts = segments.map { $0.as(StringSegmentSyntax.self)?.content.text ?? "\\" }
        return parts.contains { $0.contains("\\") } ? nil : parts.joined()
    }
}

extension InfixOperatorExprSyntax {
    var symbol: String { self.operator.firstToken(viewMode: .sourceAccurate)?.text ?? "" }
}

extension String {
    /// The `T` of `[T]` or `[Key:T]`.
    var elementType: String? {
        hasPrefix("[") && hasSuffix("]")
            ? dropFirst().dropLast().split(separator: ":", maxSplits: 1).last.map(String.init) : nil
    }
}
