import Support

/// What one Metal file gives to its target's library, and what it needs from the other files.
package struct Symbols: Sendable, Codable {
    /// A function or a constant, by the name that a linker knows it by.
    package struct Symbol: Sendable, Codable {
        package let linkName: String
        package let name: String
        package let place: SourcePlace

        package init(linkName: String, name: String, place: SourcePlace) {
            self.linkName = linkName
            self.name = name
            self.place = place
        }

        package var declarationNote: Diagnostic { Diagnostic("'\(name)' is declared here", at: place, severity: .note) }
    }

    /// Which other files can use a definition.
    package enum Linkage: Sendable, Codable {
        /// All, and no other may define it.
        case external
        /// All, and any may define it again: an inline function that this file uses, or a template's instance.
        case shared
        /// None, since a compiler emits an inline function only for a file that uses it.
        case unusedInline
        /// None: it is `static`, in an unnamed namespace, or a constant that is not `extern`.
        case `internal`

        package var isExported: Bool { self == .external || self == .shared }
    }

    /// A symbol that the file defines.
    package struct Definition: Sendable, Codable {
        package let symbol: Symbol
        package let linkage: Linkage

        package init(_ symbol: Symbol, linkage: Linkage) {
            self.symbol = symbol
            self.linkage = linkage
        }

        /// Says why another file's declaration of this name does not find it.
        package var nearMissNote: Diagnostic {
            let reason =
                switch linkage {
                case .external, .shared: "has other types or address spaces"
                case .unusedInline: "is inline, so only its own file has it; move it to a header, or remove 'inline'"
                case .internal:
                    "is private to its file; remove 'static' or the unnamed namespace, or declare a constant 'extern'"
                }
            return Diagnostic("this '\(symbol.name)' \(reason)", at: symbol.place, severity: .note)
        }
    }

    /// A symbol that the file declares and uses, but does not define.
    package struct Reference: Sendable, Codable {
        package let declaration: Symbol
        package let use: SourcePlace

        package init(to declaration: Symbol, at use: SourcePlace) {
            self.declaration = declaration
            self.use = use
        }

        /// `namesakes` are the other files' definitions of its name.
        package func undefinedError(namesakes: [Definition]) -> Diagnostic {
            Diagnostic(
                "'\(declaration.name)' is declared, but no .metal file of its library defines it", at: use,
                notes: [declaration.declarationNote] + namesakes.map(\.nearMissNote).uniqued(by: \.place?.canonical))
        }
    }

    package var definitions: [Definition] = []
    package var references: [Reference] = []
    /// The folders of the file's headers, where a definition is also looked for.
    package var headerFolders: [FilePath] = []

    package init() {}
}
