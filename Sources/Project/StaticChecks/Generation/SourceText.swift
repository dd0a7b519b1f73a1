import EffectProject

extension [Float] {
    /// The numbers as comma-separated literals. Subnormals become 0: the compiler warns of them, and a GPU flushes them
    /// anyway.
    var literals: String { map { $0.isSubnormal ? "0" : $0.shortText }.joined(separator: ", ") }
}

extension [String] {
    var indented: [String] { map { $0.isEmpty ? "" : "    " + $0 } }

    /// These lines as one text, `depth` levels in.
    func text(depth: Int) -> String { (0..<depth).reduce(self) { lines, _ in lines.indented }.joined(separator: "\n") }

    /// These items with commas between `opening` and `closing`: on one line if it is short, or else a line each.
    func listed(_ opening: String, _ closing: String) -> [String] {
        let line = opening + joined(separator: ", ") + closing
        guard line.count > 100, let last else { return [line] }
        return [opening] + (dropLast().map { $0 + "," } + [last]).indented + [closing]
    }
}

extension [[String]] {
    /// The blocks of lines, separated by blank lines.
    var spaced: [String] { [String](joined(separator: [""])) }
}

/// The members of a vector called `name`, as in `v.x, v.y`.
func components(of name: String, count: Int) -> String {
    "xyzw".prefix(count).map { "\(name).\($0)" }.joined(separator: ", ")
}

/// The lines of a doc comment. No text can end it.
func docComment(_ paragraphs: [String]) -> [String] {
    paragraphs.joined(separator: "\n\n").split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
        .map { line in
            let visible = line.unicodeScalars.map { $0.properties.generalCategory == .control ? " " : String($0) }
            return line.isEmpty ? "///" : "/// " + visible.joined()
        }
}
