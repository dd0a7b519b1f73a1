import EffectModel
import EffectProject
import Support

/// Findings that a team has accepted for now. Each is known by its line's text and not its number, and by a relative path.
package struct Baseline: Encodable {
    /// One finding.
    private struct Entry: Encodable, Hashable {
        let code, severity: String
        let effect: String?
        let file: String
        let text: String

        /// The check may have been given another folder of the same checkout.
        func matches(_ other: Entry) -> Bool {
            let isSameFile = ("/" + file).hasSuffix("/" + other.file) || ("/" + other.file).hasSuffix("/" + file)
            return isSameFile && (severity == other.severity || severity == "error")
        }

        var key: [String?] { [code, effect, text] }
    }

    package static let kind = OutputKind("a baseline", header: { isMentioned("accepted", in: $0) })

    private let version = 1
    private let accepted: [Entry]

    /// `root` is the folder that was checked.
    package init(of findings: [Finding], in root: FilePath) {
        accepted = Self.entries(for: findings.filter(\.code.canBeSilenced), in: root)
    }

    package init(contentsOf file: FilePath) throws {
        let root = try JSON5Reader.read(readFile(at: file), file: file)
        try Fields(of: root, keys: root.members().map(\.key)).required("version").requireFirstVersion(of: "baselines")
        accepted = try Fields(of: root, keys: ["version", "accepted"]).required("accepted").elements().map { node in
            let fields = try Fields(of: node, keys: ["code", "severity", "effect", "file", "text"])
            func text(_ key: String) throws -> String { try fields.required(key).string() }
            return try Entry(
                code: text("code"), severity: text("severity"), effect: fields["effect"]?.string(), file: text("file"),
                text: text("text"))
        }
    }

    /// The findings that it does not have. Each entry accepts one, and a warning's does not accept an error.
    package func newFindings(among findings: [Finding], in root: FilePath) -> [Finding] {
        var unused = Dictionary(grouping: accepted, by: \.key)
        return zip(findings, Self.entries(for: findings, in: root)).filter { finding, entry in
            let candidates = unused[entry.key] ?? []
            guard finding.code.canBeSilenced,
                let index = candidates.firstIndex(of: entry) ?? candidates.firstIndex(where: { $0.matches(entry) })
            else { return true }
            unused[entry.key]?.remove(at: index)
            return false
        }.map(\.0)
    }

    private static func entries(for findings: [Finding], in root: FilePath) -> [Entry] {
        let folders = (root.isFolder ? root : root.parent).canonical.ancestors
        var lines: [FilePath: [Substring]] = [:]
        return findings.map { finding in
            let file = finding.place.file
            let all = lines.memoized(file) {
                (finding.place.line == nil ? [] : readRegularFile(at: file) ?? []).lines
            }
            let line = finding.place.line.flatMap { all.dropFirst(max($0, 1) - 1).first } ?? ""
            return Entry(
                code: finding.code.rawValue, severity: finding.severity.rawValue, effect: finding.effect,
                file: (folders.lazy.compactMap(file.canonical.relative).first ?? file).string,
                // The line of a missing catalog is only that of the first effect.
                text: finding.code == .notCatalogued ? "" : line.filter { !$0.isWhitespace && $0 != "\u{fffd}" })
        }
    }
}
