import Support

/// An expression of a `Package.swift`, as far as it can be known without running it.
struct ManifestValue {
    /// The expression's form.
    enum Form {
        case text(String)
        case list([ManifestValue])
        /// `.name` or `Type.name(...)`, by its last name.
        case call(String, [(label: String?, value: ManifestValue)])
        case computed
    }

    let form: Form
    let place: SourcePlace

    var name: String? { if case .call(let name, _) = form { name } else { nil } }
    var arguments: [(label: String?, value: ManifestValue)] {
        if case .call(_, let arguments) = form { arguments } else { [] }
    }

    subscript(label: String?) -> ManifestValue? { arguments.first { $0.label == label }?.value }

    func text() throws -> String {
        guard case .text(let text) = form else { throw isComputed }
        return text
    }

    func elements() throws -> [ManifestValue] {
        guard case .list(let elements) = form else { throw isComputed }
        return elements
    }

    var isComputed: UnreadDefinition { UnreadDefinition("this is computed when the manifest runs", at: place) }
}

/// Reads a manifest's literals, the constants that hold them, and their sums.
struct ManifestReader {
    private static let nestingLimit = 32
    /// The most elements or characters of a sum, since constants can double at each step.
    private static let sumLimit = 1 << 14

    private let file: FilePath
    private var tokens: ArraySlice<ManifestToken>
    private var constants: [String: ManifestValue] = [:]

    /// The `Package(...)` call.
    static func package(in bytes: [UInt8], file: FilePath) throws -> ManifestValue {
        let all = ManifestToken.all(in: bytes, file: file)
        var reader = ManifestReader(file: file, tokens: all[...])
        try reader.readStatements()
        guard let package = reader.constants["package"] else {
            throw UnreadDefinition("it has no 'let package = Package(...)'", at: SourcePlace(file: file))
        }
        guard package.name == "Package" else { throw package.isComputed }
        for start in all.indices where all[start].text == "package" {
            let words = all[start...].dropFirst().prefix(4).map(\.text).joined()
            let changes = [".targets.append", ".targets.insert", ".targets.remove", ".targets+=", ".targets="]
            if changes.contains(where: words.hasPrefix) {
                throw UnreadDefinition("they are changed here when the manifest runs", at: all[start].place)
            }
        }
        return package
    }

    private mutating func readStatements() throws {
        while let token = tokens.first {
            guard token.kind == .word, token.text == "let" || token.text == "var", tokens.count > 2 else {
                try skipOne(depth: 0)
                continue
            }
            let name = tokens[tokens.startIndex + 1].text
            tokens = tokens.drop { !$0.isMark("={") && $0.place.line == token.place.line }
            guard take("=") else { continue }
            let value = try expression(depth: 0)
            // A name is declared twice under an `#if`.
            let isSettled = constants[name] == nil && (token.text == "let" || name == "package")
            constants[name] = isSettled ? value : ManifestValue(form: .computed, place: token.place)
        }
    }

    private mutating func expression(depth: Int) throws -> ManifestValue {
        var value = try operand(depth: depth)
        while take("+") {
            let form: ManifestValue.Form =
                switch (value.form, try operand(depth: depth).form) {
                case (.list(let left), .list(let right)) where left.count < Self.sumLimit: .list(left + right)
                case (.text(let left), .text(let right)) where left.count < Self.sumLimit: .text(left + right)
                default: .computed
                }
            value = ManifestValue(form: form, place: value.place)
        }
        // A statement ends where a word starts a line.
        while let next = tokens.first, !next.isMark(",)];}"), depth > 0 || next.kind == .mark && !next.isMark("#@") {
            value = ManifestValue(form: .computed, place: value.place)
            try skipOne(depth: depth)
        }
        return value
    }

    private mutating func operand(depth: Int) throws -> ManifestValue {
        guard let first = tokens.first else { return ManifestValue(form: .computed, place: SourcePlace(file: file)) }
        func value(_ form: ManifestValue.Form) -> ManifestValue { ManifestValue(form: form, place: first.place) }
        if first.kind == .string { return value(.text(tokens.removeFirst().text)) }
        if first.isMark("[") { return value(.list(try items(depth: depth).map(\.value))) }
        if first.kind == .word, first.text.first?.isUppercase != true || constants[first.text] != nil {
            tokens.removeFirst()
            return constants[first.text] ?? value(.computed)
        }
        var name: String?
        repeat {
            _ = take(".")
            guard tokens.first?.kind == .word else { return value(.computed) }
            name = tokens.removeFirst().text
        } while tokens.first?.isMark(".") == true
        return value(.call(name!, tokens.first?.isMark("(") == true ? try items(depth: depth) : []))
    }

    /// Reads from an opening bracket to its closing one.
    private mutating func items(depth: Int) throws -> [(label: String?, value: ManifestValue)] {
        let opening = try open(depth: depth)
        var items: [(label: String?, value: ManifestValue)] = []
        while try !close(opening) {
            let hasLabel = tokens.first?.kind == .word && tokens.dropFirst().first?.isMark(":") == true
            let label = hasLabel ? tokens.first?.text : nil
            tokens.removeFirst(hasLabel ? 2 : 0)
            items.append((label, try expression(depth: depth + 1)))
            _ = take(",;")
        }
        return items
    }

    /// Skips a token, or a pair of brackets with all that is between them.
    private mutating func skipOne(depth: Int) throws {
        if tokens.prefix(7).count(where: { $0.isMark("<") }) == 7 {
            throw Diagnostic("a merge has left a conflict here; resolve it", at: tokens.first?.place)
        }
        guard tokens.first?.isMark("([{") == true else { return tokens.removeFirst(1) }
        let opening = try open(depth: depth)
        while try !close(opening) { try skipOne(depth: depth + 1) }
    }

    private mutating func open(depth: Int) throws -> ManifestToken {
        let opening = tokens.removeFirst()
        guard depth < Self.nestingLimit else {
            throw UnreadDefinition("brackets nest more than \(Self.nestingLimit) deep", at: opening.place)
        }
        return opening
    }

    private mutating func close(_ opening: ManifestToken) throws -> Bool {
        if take(["(": ")", "[": "]"][opening.text] ?? "}") { return true }
        guard tokens.first?.isMark(")]}") == false else {
            throw Diagnostic("this '\(opening.text)' is never closed", at: opening.place)
        }
        return false
    }

    private mutating func take(_ marks: String) -> Bool {
        guard tokens.first?.isMark(marks) == true else { return false }
        tokens.removeFirst()
        return true
    }
}
