import Support

/// Advice on calls, conversions and operators that Metal's types refuse.
extension ErrorAdvice {
    func adviceOnCall(_ site: Site, arguments: [Node]) -> Diagnostic? {
        guard
            let call = site.message.wholeMatch(
                of: /call to '(\w+)' is ambiguous|no matching (?:member )?function for call to '(\w+)'/),
            let name = (call.1 ?? call.2).map(String.init)
        else { return nil }
        let types = arguments.map { $0.type() }
        let isAmbiguous = call.1 != nil
        let isUsers = site.error.notes.contains { $0.message.hasPrefix("candidate") }
        if name == "atan", arguments.count == 2 {
            return site.cured(
                "Metal spells the one with two arguments 'atan2'", fixIts: site.fixIts(renaming: name, to: "atan2"))
        }
        if name == "sample", !isUsers {
            return site.cured("a texture takes a sampler and a float2, and a layer a float2")
        }
        if name == "as_type" { return site.cured("it takes a scalar or a vector, and gives one of the same size") }
        if isUsers {
            let count = site.error.notes.count { $0.message.hasPrefix("candidate") }
            return isAmbiguous && count == 1
                ? site.cured("Metal's library has one too, so remove or rename yours") : nil
        }
        let forScalars = ["length": "abs(x)", "distance": "abs(a - b)", "dot": "a * b", "normalize": "sign(x)"]
        if let spelling = forScalars[name], !types.isEmpty, types.allSatisfy({ $0.parts == nil }) {
            let renaming = ["length": "abs", "normalize": "sign"][name].map { site.fixIts(renaming: name, to: $0) }
            return site.cured("it takes vectors only, so write \(spelling)", fixIts: renaming ?? [])
        }
        let kinds = types.compactMap(\.component)
        guard kinds.count == types.count, !kinds.isEmpty else { return nil }
        if Set(types.compactMap(\.parts?.count)).count > 1 { return site.cured("give its vectors one length") }
        // The type to convert to is that of the first vector, or else of the first value that is no literal.
        let leading = arguments.first { $0.type().parts != nil } ?? arguments.first { !$0.kind.hasSuffix("Literal") }
        let wanted = leading?.type().component.flatMap { $0.isFloating ? $0 : nil } ?? .float
        let others = arguments.filter { $0.type().component != wanted && (isAmbiguous || $0.type().parts != nil) }
        guard !others.isEmpty else { return nil }
        return site.cured(
            "make every argument a \(wanted)\(isAmbiguous ? "" : " or a vector of them")",
            fixIts: others.flatMap {
                $0.fixIts(wrappingIn: "\(wanted)" + ($0.type().parts.map { "\($0.count)" } ?? ""))
            })
    }

    func adviceOnTypes(_ site: Site) -> Diagnostic? {
        let message = site.message
        // Of an alias and what it stands for, the second counts.
        let names = message.matches(of: /'([^']*)'(?: \(aka '([^']*)'\))?/).map {
            String(($0.2 ?? $0.1).trimmingPrefix("const "))
        }
        let types = names.map { plainLibraryTypes[String($0.trimmingPrefix("metal::"))]?() ?? .unknown($0) }
        if message.contains("cannot be narrowed") {
            var error = site.cured("braces do not convert, so cast it", fixIts: site.error.notes.flatMap(\.fixIts))
            error.notes = []
            return error
        }
        if message.hasPrefix("overload resolution selected deleted operator"), site.error.notes.isEmpty {
            return site.reworded("a vector of integers cannot be combined with a float; convert it, as in float2(v)")
        }
        if message.hasPrefix("cannot assign to variable") {
            return site.cured("it is a constant, so change a copy of it")
        }
        if message.hasPrefix("no viable overloaded") { return adviceOnAssignment(site) }
        if message.hasPrefix("invalid argument type"), case .matrix = types.first {
            return site.cured("a matrix has no unary operator, so multiply it by -1.0")
        }
        if message.hasPrefix("no member named"), types.count == 2, case .vector = types[1] {
            return adviceOnSwizzle(names[0], site)
        }
        if message.hasPrefix("member reference base type"), case .scalar(let kind) = types.first {
            return site.cured("a scalar has no components, so make a vector of it, as in \(kind)3(x)")
        }
        if message.hasPrefix("no matching con"), let made = types.last {
            return adviceOnConstructor(of: made, names, site)
        }
        guard types.count == 2 else { return nil }
        if message.hasPrefix("invalid operands") { return adviceOnOperands(types[0], types[1], site) }
        guard message.hasPrefix("no viable conversion") else { return nil }
        return adviceOnConversion(from: types[0], to: types[1], range: 0, site)
    }

    /// Specification 2.15: no vector converts by itself.
    private func adviceOnConversion(from: MetalType, to: MetalType, range: Int, _ site: Site) -> Diagnostic? {
        guard case .vector(let given, let count, _) = from else { return nil }
        switch to {
        case .scalar(.bool) where given == .bool:
            return site.cured("a comparison of vectors needs all(...) or any(...)")
        case .scalar: return site.cured("pick a component, such as .x")
        case .vector(let kind, count, _):
            return site.cured(
                "convert it with \(kind)\(count)(...)", fixIts: site.fixIts(wrappingRange: range, in: "\(kind)\(count)")
            )
        case .vector(_, ..<count, _):
            return site.cured("pick the components, such as .\("xyz".prefix(to.parts?.count ?? 0))")
        case .vector(let kind, let more, _):
            return site.cured("add the missing components, as in \(kind)\(more)(v, ...)")
        default: return nil
        }
    }

    /// Clang's message names no types, but its tree has them.
    private func adviceOnAssignment(_ site: Site) -> Diagnostic? {
        let sides = unit.root.descendants {
            $0.kind == "RecoveryExpr" && $0.inner.count == 2
                && $0.inner[1].start?.offset == site.ranges.last?.lowerBound
                && $0.place?.file == site.source.file
        }.first?.inner
        guard let sides else { return nil }
        if sides[0].isConst { return site.cured("the left side is a constant, so change a copy of it") }
        if case .matrix = sides[0].type(), case .matrix = sides[1].type(), site.message.contains("*=") {
            return site.cured("a matrix has '*=' for a scalar only, so write m = m * n")
        }
        return adviceOnConversion(from: sides[1].type(), to: sides[0].type(), range: 1, site)
    }

    private func adviceOnOperands(_ left: MetalType, _ right: MetalType, _ site: Site) -> Diagnostic? {
        if site.restOfLine.hasPrefix("%"), [left, right].contains(where: { $0.component?.isFloating == true }) {
            return site.cured("'%' is for integers, so use fmod(x, y)")
        }
        switch (left, right) {
        case (.matrix(let kind, _, _), .scalar(let other)), (.scalar(let other), .matrix(let kind, _, _)):
            guard other != kind, !site.restOfLine.hasPrefix("+"), !site.restOfLine.hasPrefix("-") else { return nil }
            let fixIts = site.fixIts(wrappingRange: left.parts == nil ? 0 : 1, in: "\(kind)")
            return site.cured("a matrix's factor must be a \(kind)", fixIts: fixIts)
        case (.vector(_, let count, _), .vector(_, let other, _)) where count != other:
            return site.cured(
                "the vectors must have one length, so pick components of the longer, such as .\("xyz".prefix(min(count, other)))"
            )
        case (.vector, .vector) where left != right: return adviceOnConversion(from: right, to: left, range: 1, site)
        default: return nil
        }
    }

    private func adviceOnSwizzle(_ name: String, _ site: Site) -> Diagnostic? {
        let letters = name.compactMap { letter in
            Array("xyzwrgbastpq").firstIndex(of: letter).map { Array("xyzw")[$0 % 4] }
        }
        guard letters.count == name.count, letters.count <= 4 else { return nil }
        return site.cured(
            "a swizzle's letters are all from xyzw or all from rgba",
            fixIts: site.fixIts(renaming: name, to: String(letters)))
    }

    private func adviceOnConstructor(of type: MetalType, _ names: [String], _ site: Site) -> Diagnostic? {
        switch type {
        case .vector(_, let count, _): return site.cured("give it one scalar, or exactly \(count) components")
        case .matrix(_, let columns, let rows):
            return site.cured("give it one scalar, \(columns) columns or \(columns * rows) scalars")
        default:
            let records = names.last.flatMap { unit.tags[$0] } ?? []
            let hasConstructor = records.contains {
                $0.inner.contains {
                    $0.kind == "FunctionTemplateDecl" || $0.kind == "CXXConstructorDecl" && !$0.flag(.isImplicit)
                }
            }
            guard !records.isEmpty, !hasConstructor else { return nil }
            var error = site.cured(
                "it has no constructor, so give its members in braces, as in \(records[0].name){...}")
            error.notes = []
            return error
        }
    }
}
