import Support

/// Patches the code that Xcode accepts and that our headers alone cannot make clang accept. Each patch is learnt from an
/// attempt, and clang is then run again.
struct ClangWorkarounds {
    /// Matches what `separateOverloads` adds to a mangled name.
    static var overloadMangling: Regex<Substring> { /Ua9enable_ifIXeqLi0ELi\d+EEE/ }

    private let unit: TranslationUnit
    private let patches: SourcePatches

    /// Returns whether it made a new patch.
    static func add(to patches: SourcePatches, for unit: TranslationUnit, errors: [Diagnostic]) -> Bool {
        let (workarounds, known) = (Self(unit: unit, patches: patches), patches.count)
        workarounds.separateOverloads()
        for error in errors {
            workarounds.mendMethodQualifier(for: error)
            workarounds.skipGLSLQualifier(for: error)
            workarounds.addScalarConstructors(for: error)
            if !workarounds.promoteConstant(for: error) { workarounds.demoteConstexpr(for: error) }
        }
        return patches.count > known
    }

    /// To clang, overloads that differ only in address space are one function. All but the first get a condition of their
    /// own that is never true, and `Callee` picks among them.
    private func separateOverloads() {
        for group in unit.overloads.clashing {
            for function in group where function.spaceSignature != group[0].spaceSignature {
                guard let source = function.source, let range = function.specifierRange else { continue }
                let number = function.spaceSignature.reduce(0) { ($0 * 5 + $1.ordinal + 1) % 1_000_003 }
                patches.insert(
                    "__attribute__((used, enable_if(0 == \(number + 1), \"\"))) ", at: range.lowerBound, of: source)
            }
        }
    }

    /// An address space is an attribute to clang, which must come last; and `constant` has a `const` that no constructor
    /// may have.
    private func mendMethodQualifier(for error: Diagnostic) {
        guard let place = error.place, case let source = unit.sources[place.file], let offset = source.offset(of: place)
        else { return }
        if error.message == "'const' qualifier is not allowed on a constructor", source.word(at: offset) == "constant" {
            patches.replace(offset..<offset + "constant".count, of: source, with: "STITCHFX_CONSTANT_SPACE")
        }
        let line = source.line(at: offset)
        let words = source.words(from: line.lowerBound, to: line.upperBound)
        for (space, next) in zip(words, words.dropFirst())
        where next.text == "const" && AddressSpace(named: space.text) != nil {
            let before = source.text(from: line.lowerBound, to: space.range.lowerBound).last { !$0.isWhitespace }
            let after = source.text(from: next.range.upperBound, to: next.range.upperBound + 200).first {
                !$0.isWhitespace
            }
            guard before == ")", after == "{" || after == ";" else { continue }
            patches.replace(space.range.lowerBound..<next.range.upperBound, of: source, with: "const " + space.text)
        }
    }

    /// The error stays, but clang can then read the declaration, and reports nothing that only follows from it.
    private func skipGLSLQualifier(for error: Diagnostic) {
        guard error.message.hasPrefix("unknown type name"), let place = error.place,
            case let source = unit.sources[place.file],
            let offset = source.offset(of: place), case let word = source.word(at: offset),
            GLSLHabits.qualifiers.contains(word)
        else { return }
        patches.replace(
            offset..<offset + word.count, of: source, with: "_Pragma(\"GCC error \\\"unknown type name '\(word)'\\\"\")"
        )
    }

    /// A scalar becomes a vector by a standard conversion in Metal, and by a constructor here. C++ allows one constructor
    /// in an implicit conversion, so a struct that can be made from a vector is given one that takes the scalar.
    private func addScalarConstructors(for error: Diagnostic) {
        guard error.message.hasPrefix("no ") || error.message.hasPrefix("invalid operands") else { return }
        let text = Array(([error] + error.notes).map(\.message).joined(separator: " ").utf8)
        for (name, records) in unit.tags where isMentioned(name, in: text) {
            for record in records where record.kind == "CXXRecordDecl" {
                let converting = record.inner.filter {
                    $0.kind == "CXXConstructorDecl" && !$0.flag(.isImplicit) && $0.parameters.count == 1
                        && $0.parameters[0].type().withoutReference.component != nil
                }
                guard converting.count == 1, let source = converting[0].source,
                    let range = converting[0].specifierRange,
                    !converting[0].specifiers.contains(where: { $0.text == "explicit" }),
                    case .vector(let kind, let count, false) = converting[0].parameters[0].type().withoutReference
                else { continue }
                let constructor = "\(name)(\(kind) all) : \(name)(::\(kind)\(count)(all)) {} "
                patches.insert(constructor, at: range.lowerBound, of: source)
            }
        }
    }

    /// Metal reads a constant vector's components at compile time, as in an array's length. C++ does so only if the vector
    /// is `constexpr`.
    private func promoteConstant(for error: Diagnostic) -> Bool {
        guard let cause = error.notes.first?.message, error.notes.count > 1,
            cause.hasPrefix("read of non-constexpr variable") || cause.hasPrefix("initializer of"),
            let variable = variable(at: error.notes.last { $0.message == "declared here" }?.place),
            variable.isConst, !variable.flag(.constexpr), let source = variable.source,
            let range = variable.specifierRange
        else { return false }
        return patches.insert("constexpr ", at: range.lowerBound, of: source)
    }

    /// A swizzle, a matrix or a packed vector is a constant in Metal and not here, so its `constexpr` becomes `const`. The
    /// word may come from a macro, and so is redefined.
    private func demoteConstexpr(for error: Diagnostic) {
        guard error.message.hasPrefix("constexpr variable"), error.message.hasSuffix("by a constant expression"),
            let variable = variable(at: error.place), let source = variable.source, let range = variable.specifierRange
        else { return }
        // One that was promoted goes back, whatever the cause.
        let wasPromoted = patches.has("constexpr ", at: range.lowerBound, of: source)
        guard wasPromoted || !Self.isNoConstantInMetal(error.notes.first?.message ?? "") else { return }
        let meaning = wasPromoted ? "" : variable.scope.isRecord ? "inline const" : "const"
        patches.insert("\n#define constexpr \(meaning)\n", at: range.lowerBound, of: source)
        patches.insert("\n#undef constexpr\n", at: range.upperBound, of: source)
    }

    private func variable(at place: SourcePlace?) -> Node? {
        place.flatMap { place in unit.root.descendants { $0.kind == "VarDecl" && $0.place == place }.first }
    }

    /// Whether clang's reason holds in Xcode too: a call of the maths library, or a read of a variable.
    private static func isNoConstantInMetal(_ reason: String) -> Bool {
        if let variable = reason.firstMatch(of: /^read of non-const(?:expr)? variable '(\w+)'/) {
            let isSwizzle = variable.1.wholeMatch(of: /[xyzw]{2,4}|[rgba]{1,4}/) != nil
            return reason.contains("non-const ") && !isSwizzle
        }
        return reason.hasPrefix("function parameter") || reason.contains(/^non-constexpr function '(?!operator)\w+'/)
    }
}
