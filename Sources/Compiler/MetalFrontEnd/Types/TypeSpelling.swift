import Support

/// A type as clang prints it, taken apart but with its names not yet looked up.
package indirect enum TypeSpelling: Equatable, Sendable {
    /// One part of a qualified name, with its template arguments.
    package struct Component: Equatable, Sendable {
        /// A struct or enum without a name goes by its `line:column`, and every lambda by `(lambda)`.
        /// A leading `::` is an empty name.
        package var name: String
        package var arguments: [TypeSpelling]

        package init(name: String, arguments: [TypeSpelling] = []) {
            self.name = name
            self.arguments = arguments
        }
    }

    case name([Component])
    /// Only as a template's argument.
    case number(Int)
    case pointer(TypeSpelling)
    case reference(TypeSpelling)
    case array(TypeSpelling, Int)

    /// Nil for a function type, a `decltype` and the like.
    package init?(_ text: String) {
        var parser = TypeSpellingParser(rest: text[...].utf8)
        guard let type = parser.type(), parser.rest.isEmpty else { return nil }
        self = type
    }
}

/// A recursive-descent parser of the types that clang prints.
private struct TypeSpellingParser {
    private static let ignoredWords: Set = [
        "const", "volatile", "struct", "class", "union", "enum", "typename", "__restrict",
    ]
    private static let modifiers: Set = ["unsigned", "signed", "long"]

    var rest: Substring.UTF8View

    mutating func type() -> TypeSpelling? {
        if let number = number() { return .number(number) }
        var components: [TypeSpelling.Component] = []
        skipIgnoredWords()
        if take("::") { components.append(.init(name: "")) }
        repeat {
            if take("(anonymous namespace)") { continue }
            guard let name = placeName() ?? name() else { return nil }
            var arguments: [TypeSpelling] = []
            if take("<") {
                while !take(">") {
                    guard let argument = type() else { return nil }
                    arguments.append(argument)
                    _ = take(",")
                }
            }
            components.append(.init(name: name, arguments: arguments))
        } while take("::")
        return declarator()?(.name(components))
    }

    /// Returns what the declarator makes of the type before it. C reads from the inside out.
    private mutating func declarator() -> ((TypeSpelling) -> TypeSpelling)? {
        skipIgnoredWords()
        if take("*") { return declarator().map { outer in { outer(.pointer($0)) } } }
        if take("&&") || take("&") { return declarator().map { outer in { outer(.reference($0)) } } }
        var inner: (TypeSpelling) -> TypeSpelling = { $0 }
        if take("(") {
            guard rest.first != UInt8(ascii: ")"), let nested = declarator(), take(")") else { return nil }
            inner = nested
        }
        var counts: [Int] = []
        while take("[") {
            counts.append(number() ?? 0)
            guard take("]") else { return nil }
        }
        return { [inner] element in inner(counts.reversed().reduce(element) { .array($0, $1) }) }
    }

    private mutating func name() -> String? {
        guard var name = word() else { return nil }
        var ahead = self
        if Self.modifiers.contains(name), let more = ahead.name(), !Self.ignoredWords.contains(more) {
            name += " " + more
            self = ahead
        }
        return name
    }

    /// `(unnamed struct at a/b.metal:3:5)`, in which the path may hold anything.
    private mutating func placeName() -> String? {
        let isLambda = take("(lambda at ")
        guard isLambda || take("(unnamed ") || take("(anonymous ") else { return nil }
        guard let match = Substring(rest).firstMatch(of: /:(\d+:\d+)\)/) else { return nil }
        rest = rest[match.range.upperBound...]
        return isLambda ? "(lambda)" : String(match.1)
    }

    private mutating func number() -> Int? {
        var ahead = self
        let sign = ahead.take("-") ? -1 : 1
        guard let word = ahead.word() else { return nil }
        guard let magnitude = Int(word.prefix(while: \.isNumber)) else {
            return nil
        }
        self = ahead
        return sign * magnitude
    }

    private mutating func word() -> String? {
        skipSpaces()
        let word = rest.prefix(while: \.isInWord)
        rest = rest[word.endIndex...]
        return word.isEmpty ? nil : String(word)
    }

    private mutating func skipIgnoredWords() {
        var ahead = self
        while let word = ahead.word(), Self.ignoredWords.contains(word) { self = ahead }
    }

    private mutating func take(_ text: String) -> Bool {
        skipSpaces()
        guard rest.starts(with: text.utf8) else { return false }
        rest = rest.dropFirst(text.utf8.count)
        return true
    }

    private mutating func skipSpaces() { rest = rest.drop { $0 == UInt8(ascii: " ") } }
}
