import EffectModel
import Support

/// One code of a `// stitchfx:disable:next CODE` comment.
struct Suppression: Hashable {
    private static let mark = "stitchfx:disable"

    /// As it is written, which may be no finding's. It is empty if the comment has none.
    let code: String
    let place: SourcePlace
    /// The next line of code, and the one after it if that holds only attributes.
    let lines: ClosedRange<Int>

    static func all(in bytes: [UInt8], file: FilePath) -> [Suppression] {
        guard bytes.offset(of: mark.utf8) != nil else { return [] }
        let lines = bytes.lines.map(\.trimmed)
        return lines.indices.flatMap { index -> [Suppression] in
            guard lines[index].contains(mark),
                let comment = lines[index].firstMatch(of: /\/\/\s*stitchfx:disable(\S*)(.*)/),
                lines[index][..<comment.range.lowerBound].count(where: { $0 == "\"" }).isMultiple(of: 2)
            else { return [] }
            let next = lines[(index + 1)...].firstIndex { !$0.isEmpty && !$0.hasPrefix("//") } ?? index
            let isAttribute = lines[next].hasPrefix("[[") && lines[next].hasSuffix("]]")
            // A reason may follow a dash.
            let codes = comment.2.split { $0.isWhitespace || $0 == "," }.prefix { $0.first?.isLetter == true }.map(
                String.init)
            return (comment.1 == ":next" && !codes.isEmpty ? codes : [""]).map {
                Suppression(
                    code: $0, place: SourcePlace(file: file, line: index + 1),
                    lines: next + 1...next + (isAttribute ? 2 : 1))
            }
        }
    }

    /// A warning, if it is mistaken, or if it has silenced nothing though its finding was looked for.
    func staleness(wasLookedFor: (Finding.Code) -> Bool) -> Finding? {
        let message: String
        switch Finding.Code(rawValue: code) {
        case nil where code.isEmpty: message = "a suppression is written '// stitchfx:disable:next CODE'"
        case nil: message = Diagnostic(unknown: "finding", code, among: Finding.Code.allCases.map(\.rawValue)).message
        case let known? where !known.canBeSilenced: message = "'\(code)' cannot be suppressed; exclude the file instead"
        case let known? where wasLookedFor(known):
            message = "the next line has no '\(code)' finding; remove this comment"
        default: return nil
        }
        return Finding(.staleSuppression, effect: nil, at: place, message)
    }
}
