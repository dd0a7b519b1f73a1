import Support

/// What `Library.txt` says of one of Metal's functions or words. Our headers have neither parameter names nor comments.
struct LibraryEntry {
    /// Each name's entries, of which a function has one for each number of parameters.
    private static let all = Dictionary(
        grouping: Array(embeddedFiles["Clangd/Library.txt"]!).lines.compactMap(LibraryEntry.init), by: \.name)

    let name: String
    /// Nil unless it is a function.
    let parameters: [String]?
    let summary: String

    static subscript(name: String, parameterCount count: Int? = nil) -> LibraryEntry? {
        // Those that pack halves differ from the floats' only in name.
        let family =
            ["atomic_", "quad_", "simd_"].first(where: name.hasPrefix).map { $0 + "*" }
            ?? name.replacing("_half", with: "_float")
        return (all[name] ?? all[family])?.first {
            count == nil || $0.parameters?.count == count
        }
    }

    private init?(line: Substring) {
        let parts = line.split(separator: ": ", maxSplits: 1)
        guard parts.count == 2, !line.hasPrefix("#") else { return nil }
        let words = parts[0].split { "(), ".contains($0) }.map(String.init)
        name = words[0]
        parameters = parts[0].contains("(") ? Array(words.dropFirst()) : nil
        summary = String(parts[1])
    }
}

/// A function of the library as clangd spells it, with names for its parameters.
struct LibrarySignature {
    let entry: LibraryEntry
    /// Each with its type.
    let parameters: [String]
    let text: String

    /// Nil unless `spelling` has an entry's name, and then types in parentheses.
    init?(_ spelling: String) {
        guard let match = spelling.firstMatch(of: /(\w+)\(([^()]*)\)/) else { return nil }
        let types = match.2.split(separator: ", ")
        guard let entry = LibraryEntry[String(match.1), parameterCount: types.count] else { return nil }
        self.entry = entry
        parameters = zip(types, entry.parameters!).map { type, name in
            type.hasSuffix("&")
                ? "thread \(type)\(name)" : type.hasSuffix(" " + name) ? String(type) : "\(type) \(name)"
        }
        text = spelling.replacingCharacters(match.2, with: parameters.joined(separator: ", ")).replacing(
            " noexcept", with: "")
    }
}

extension String {
    fileprivate func replacingCharacters(_ part: Substring, with text: String) -> String {
        self[..<part.startIndex] + text + self[part.endIndex...]
    }
}
