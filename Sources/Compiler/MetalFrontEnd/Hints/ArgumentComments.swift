import Support

/// Finds the values that comments suggest for a function's arguments, as in `float radius, // 0.1-0.8` or
/// `/// - Parameter radius: Try starting with 0.5.`
struct ArgumentComments {
    private let source: [UInt8]
    /// The comment lines just above the function, without their marks.
    private var documentation: [Substring] = []

    init(of function: Node) {
        source = function.source?.bytes ?? []
        let before = source.prefix(function.start?.offset ?? 0).suffix(4096)
        let lines = before.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false).dropLast()
        for line in lines.reversed() {
            let text = String(decoding: line, as: UTF8.self).drop(while: \.isWhitespace)
            if text.hasPrefix("[[") { continue }
            guard text.hasPrefix("/") || text.hasPrefix("*") else { break }
            documentation.insert(text.drop { "/*".contains($0) || $0.isWhitespace }, at: 0)
        }
    }

    func suggestion(for parameter: Node) -> Float? {
        [trailingComment(after: parameter), paragraph(on: parameter.name)].lazy.compactMap { $0.flatMap(Self.value) }
            .first
    }

    func range(for parameter: Node) -> ClosedRange<Float>? {
        [trailingComment(after: parameter), paragraph(on: parameter.name)].lazy.compactMap { $0.flatMap(Self.range) }
            .first
    }

    /// The comment at the end of a parameter's line, if it is the last parameter there.
    private func trailingComment(after parameter: Node) -> String? {
        guard let offset = parameter.start?.offset else { return nil }
        let line = String(decoding: source.dropFirst(offset).prefix { $0 != UInt8(ascii: "\n") }, as: UTF8.self)
        let code = line.prefix { $0 != "/" }
        return code.drop { $0 != "," }.contains(where: \.isLetter) ? nil : String(line[code.endIndex...])
    }

    private func paragraph(on name: String) -> String? {
        let leads = ["- Parameter \(name):", "- parameter \(name):", "- \(name):", "@param \(name) "]
        guard let first = documentation.firstIndex(where: { leads.contains(where: $0.hasPrefix) }) else { return nil }
        let rest = documentation[(first + 1)...].prefix { !$0.hasPrefix("- ") && !$0.hasPrefix("@") }
        return ([documentation[first]] + rest).joined(separator: " ")
    }

    /// The value that a comment recommends, or else one well inside the range that it gives.
    private static func value(in comment: String) -> Float? {
        guard comment.contains(where: \.isNumber) else { return nil }
        let advice = /(?:[Ss]tart(?:ing)? (?:with|at)|[Tt]ry|[Dd]efaults?(?: is| to)?:?)\s+(-?\d+(?:\.\d+)?)/
        if let value = comment.firstMatch(of: advice).flatMap({ Float($0.1) }), value != 0, value.isFinite {
            return value
        }
        // Most shaders do nothing at 0.
        return range(in: comment).map { range in
            let (low, high) = (range.lowerBound, range.upperBound)
            return low == -high ? high / 2 : low + (high - low) / 2
        }
    }

    private static func range(in comment: String) -> ClosedRange<Float>? {
        let range = /[^\w.](-?\d+(?:\.\d+)?)\s*(?:-|–|\.{2,3}|to|and)\s*(-?\d+(?:\.\d+)?)/
        guard comment.contains(where: \.isNumber), let match = comment.firstMatch(of: range), let low = Float(match.1),
            let high = Float(match.2),
            low < high, (high - low).isFinite
        else { return nil }
        return low...high
    }
}
