import SwiftSyntax

/// Follows the elements of arrays.
extension ExpressionResolver {
    /// The methods that give some or all of their receiver's elements.
    private static let selections: Set<String?> = [
        "filter", "sorted", "shuffled", "reversed", "prefix", "suffix", "dropFirst", "dropLast",
    ]
    private static let picks: Set<String?> = ["first", "last", "randomElement"]

    /// The origins of `list[i]`, `list.first` and their like. Nil for any other expression.
    func element(readBy start: Origin) -> [Origin]? {
        let access = start.expression.as(SubscriptCallExprSyntax.self)
        guard
            let list = access.map({ start.part($0.calledExpression) })
                ?? (Self.picks.contains(start.name) ? start.base : nil),
            access?.arguments.first?.label == nil
        else { return nil }
        let position = access?.arguments.first?.expression.as(IntegerLiteralExprSyntax.self)?.representedLiteralValue
        let found = elements(of: list, member: nil, at: position, for: start)
        return found.allSatisfy({ $0.isUnknown && $0.type == nil }) ? nil : found.flatMap(origins)
    }

    /// Any one element of a sequence, or that `member` of it if it is a tuple, as the next step for `start`.
    func elements(of sequence: Origin, member: Int?, at position: Int? = nil, for start: Origin) -> [Origin] {
        origins(of: sequence).flatMap { list -> [Origin] in
            let type = list.type?.elementType
            let start = start.assuming(list).step(to: start.expression, as: type, isFixed: list.isFixed)
            let written =
                list.expression.as(ArrayExprSyntax.self)?.elements.map(\.expression)
                ?? list.expression.as(DictionaryExprSyntax.self)?.content.as(DictionaryElementListSyntax.self)?.map(
                    \.value)
            if let written {
                let isIndexed =
                    list.expression.is(ArrayExprSyntax.self) && position.map(written.indices.contains) == true
                let chosen =
                    isIndexed ? [(start, written[position!])] : start.choosing(among: written, at: list.expression)
                return chosen.map { origin, row in
                    guard let member else { return origin.step(into: list.part(row), as: type) }
                    let part = row.as(TupleExprSyntax.self)?.elements.dropFirst(member).first?.expression
                    return part.map { origin.step(into: list.part($0)) } ?? origin.unknown(as: nil)
                }
            }
            if let (left, _, right) = list.operands(of: "+") {
                return start.choosing(among: [left, right], at: list.expression).flatMap {
                    elements(of: $1.assuming($0), member: member, for: $0)
                }
            }
            if list.name == "allCases", let owner = list.base.flatMap({ self.type(namedBy: $0.expression) }) ?? type,
                let cases = cases(of: owner, at: list.expression, from: start)
            {
                return cases
            }
            if growingArray(list) != nil, member == nil {
                return lists(list).flatMap {
                    $0.list?.map { start.step(into: $0, as: type).step(to: $0.expression, as: type, isFixed: false) }
                        ?? [start.unknown(as: type)]
                }
            }
            if list.name == "Array", list.arguments.count == 1 {
                return elements(of: list.arguments[0], member: member, for: start)
            }
            guard let base = list.base else { return [start.unknown(as: type)] }
            if list.name == "enumerated", member == 1 { return elements(of: base, member: nil, for: start) }
            guard Self.selections.contains(list.name) else { return [start.unknown(as: type)] }
            return elements(
                of: base, member: member,
                for: start.step(to: start.expression, as: type, isFixed: list.name != "filter"))
        }
    }

    /// Each list that an array may be, with the origin that has its choices. A list is nil if it is not known whole.
    func lists(_ start: Origin) -> [(list: [Origin]?, origin: Origin)] {
        guard !isOutOfSteps else { return [(nil, start)] }
        if let (variable, first) = growingArray(start) {
            let appends = changes(to: variable).filter { $0.target.position < start.expression.position }
            return appends.reduce(lists(start.part(first))) { lists, change in
                lists.flatMap {
                    appending(
                        change, to: $0.list,
                        from: start.assuming($0.origin).step(to: change.target, as: nil, isFixed: $0.origin.isFixed),
                        within: variable.block)
                }
            }
        }
        return origins(of: start).flatMap { array -> [(list: [Origin]?, origin: Origin)] in
            if growingArray(array) != nil {
                return lists(array).map { ($0, $1.step(to: $1.expression, as: nil, isFixed: array.isFixed)) }
            }
            guard let (left, _, right) = array.operands(of: "+") else {
                return [
                    (
                        array.expression.isEmptyArray
                            ? []
                            : array.expression.as(ArrayExprSyntax.self)?.elements.map { array.part($0.expression) },
                        array
                    )
                ]
            }
            return lists(array.step(into: left)).flatMap { joining($0, $1, with: right) }
        }
    }

    private func joining(_ list: [Origin]?, _ origin: Origin, with more: Origin) -> [(list: [Origin]?, origin: Origin)]
    {
        lists(more.assuming(origin)).map { rest, last in
            (
                list.flatMap { list in rest.map { list + $0 } },
                last.step(to: last.expression, as: nil, isFixed: origin.isFixed)
            )
        }
    }

    private func appending(_ change: SourceIndex.Change, to list: [Origin]?, from start: Origin, within block: Syntax)
        -> [(list: [Origin]?, origin: Origin)]
    {
        guard let list, let appended = change.appended else { return [(nil, start)] }
        return outcomes(ofReaching: start, within: block).flatMap {
            isReached, origin -> [(list: [Origin]?, origin: Origin)] in
            guard isReached != false else { return [(list, origin)] }
            var context = origin
            context.isFixed = origin.isFixed && isReached == true
            let skipped: [(list: [Origin]?, origin: Origin)] = isReached == nil ? [(list, context)] : []
            let loops = change.target.ancestors.prefix { $0 != block }.filter {
                [.forStmt, .whileStmt, .repeatStmt, .closureExpr].contains($0.kind)
            }
            guard let loop = loops.first else {
                let value = context.part(appended.value)
                return skipped + (appended.isList ? joining(list, context, with: value) : [(list + [value], context)])
            }
            guard loops.count == 1, !appended.isList, let each = loop.as(ForStmtSyntax.self), each.whereClause == nil
            else { return [(nil, origin)] }
            return lists(context.part(each.sequence)).map { rows, last in
                let values = rows?.map { row in
                    var value = context.part(appended.value)
                    value.passed[each.pattern.id] = row
                    return value
                }
                return (values.map { list + $0 }, context.assuming(last))
            }
        }
    }

    /// The local `var` that the expression names, if that is an array that is changed after it is made.
    func growingArray(_ start: Origin) -> (variable: SwiftDeclaration, first: ExprSyntax)? {
        guard let variable = declarations(of: start).first, variable.isLocal,
            case .variable(let first?) = variable.kind,
            first.is(ArrayExprSyntax.self) || first.isEmptyArray || variable.type?.elementType != nil,
            !changes(to: variable).isEmpty
        else { return nil }
        return (variable, first)
    }
}
