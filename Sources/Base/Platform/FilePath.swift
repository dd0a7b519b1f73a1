/// A path that keeps the user's spelling for messages. Nothing in this file looks at the disk.
///
/// Paths that differ only in `.` steps and slashes are equal. `..` stays, since it may follow a link: to ask whether two
/// paths lead to one file, compare `canonical`.
package struct FilePath: Hashable, Comparable, Sendable, CustomStringConvertible, ExpressibleByStringInterpolation {
    package let string: String
    private let key: String

    package init(_ string: String) {
        self.string = string
        key = Self.hasRedundantSteps(string) ? Self.removingRedundantSteps(string) : string
    }

    package init(stringLiteral value: String) { self.init(value) }

    package var description: String { string }
    package var isAbsolute: Bool { string.utf8.first == .slash }
    package var normalized: FilePath { FilePath(key) }

    /// What follows the last slash.
    package var name: String { String(decoding: string.utf8[nameStart...], as: UTF8.self) }

    /// The name without its last extension.
    package var stem: String { String(name[..<(name.dropFirst().lastIndex(of: ".") ?? name.endIndex)]) }

    /// In lower case, without the dot.
    package var pathExtension: String { name.dropFirst(stem.count + 1).lowercased() }

    package var parent: FilePath {
        let folder = string.utf8[..<nameStart]
        return folder.isEmpty
            ? "." : FilePath(String(decoding: folder.dropLast(folder.count > 1 ? 1 : 0), as: UTF8.self))
    }

    /// This path and then each parent, up to `/` or `.`.
    package var ancestors: some Sequence<FilePath> {
        sequence(first: self) { $0 == "/" || $0 == "." ? nil : $0.parent }
    }

    /// Spelled so that a compiler takes it for neither a flag nor a file of flags.
    package var operand: String { string.hasPrefix("-") || string.hasPrefix("@") ? "./" + string : string }

    package func appending(_ name: String) -> FilePath {
        FilePath(string == "." ? name : string + (string.utf8.last == .slash ? "" : "/") + name)
    }

    /// The path that `name` means when it is written in this file.
    package func sibling(_ name: String) -> FilePath {
        FilePath(name.utf8.first == .slash ? name : String(decoding: string.utf8[..<nameStart], as: UTF8.self) + name)
    }

    /// The rest of this path after `folder`, or nil if it is not below it.
    package func relative(to folder: FilePath) -> FilePath? {
        let prefix = folder.normalized.appending("").string.utf8
        guard isAbsolute == folder.isAbsolute, key.utf8.starts(with: prefix) else { return nil }
        return FilePath(String(decoding: key.utf8.dropFirst(prefix.count), as: UTF8.self))
    }

    /// The deepest folder that holds all of `files`.
    package static func commonFolder(of files: [FilePath]) -> FilePath {
        files.first?.parent.ancestors.first { folder in files.allSatisfy { $0.relative(to: folder) != nil } } ?? "."
    }

    package static func == (left: FilePath, right: FilePath) -> Bool { left.key == right.key }
    package static func < (left: FilePath, right: FilePath) -> Bool { left.key < right.key }
    package func hash(into hasher: inout Hasher) { hasher.combine(key) }

    private var nameStart: String.Index {
        string.utf8.lastIndex(of: .slash).map(string.utf8.index(after:)) ?? string.startIndex
    }

    /// A quick test, which also passes some paths that have none.
    private static func hasRedundantSteps(_ path: String) -> Bool {
        let isAfterDotOrSlash = { (byte: UInt8?) in byte == .slash || byte == UInt8(ascii: ".") }
        return isAfterDotOrSlash(path.utf8.last)
            || zip(path.utf8, path.utf8.dropFirst()).contains { $1 == .slash && isAfterDotOrSlash($0) }
    }

    private static func removingRedundantSteps(_ path: String) -> String {
        let steps = path.utf8.split(separator: .slash).map { String(decoding: $0, as: UTF8.self) }.filter { $0 != "." }
        return (path.utf8.first == .slash ? "/" : steps.isEmpty ? "." : "") + steps.joined(separator: "/")
    }
}

extension FilePath: Codable {
    package init(from decoder: any Decoder) throws { self.init(try String(from: decoder)) }
    package func encode(to encoder: any Encoder) throws { try string.encode(to: encoder) }
}

extension UInt8 {
    fileprivate static var slash: UInt8 { UInt8(ascii: "/") }
}
