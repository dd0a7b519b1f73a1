import FolderEvents
import Support

/// The names that `#include "..."` and `#import "..."` lines give. The compiler tells what it read only when it has
/// succeeded; this finds headers that are missing or broken too, and finds them before it starts.
package func quotedIncludes(in source: [UInt8]) -> [String] {
    func isBlank(_ byte: UInt8) -> Bool { byte == UInt8(ascii: " ") || byte == UInt8(ascii: "\t") }
    let quote = UInt8(ascii: "\"")
    return source.split { $0 == UInt8(ascii: "\n") || $0 == UInt8(ascii: "\r") }.compactMap { line in
        let directive = line.drop { $0 != UInt8(ascii: "#") }.dropFirst().drop(while: isBlank)
        guard let word = ["include", "import"].first(where: { directive.starts(with: $0.utf8) }) else { return nil }
        let rest = directive.dropFirst(word.utf8.count).drop(while: isBlank)
        guard rest.first == quote, let end = rest.dropFirst().firstIndex(of: quote) else { return nil }
        return String(decoding: rest[..<end].dropFirst(), as: UTF8.self)
    }
}

/// Leaves out the steps that go nowhere. `..` stays, since it may follow a link.
func tidied(_ path: String) -> String {
    (path.hasPrefix("/") ? "/" : "") + path.split(separator: "/").filter { $0 != "." }.joined(separator: "/")
}

extension FileVersions {
    /// `roots` and all that they include, at any depth.
    func withIncludes(_ roots: [String]) -> [String: FileVersion] {
        var found: [String: FileVersion] = [:]
        // Headers that include each other through `..` have no end of spellings.
        var scanned: Set<[UInt]?> = []
        var waiting = roots
        while let path = waiting.popLast() {
            let version = self[path]
            found[path] = version
            guard scanned.insert(version.stamp?.identity).inserted else { continue }
            waiting += version.includes.map { tidied($0.hasPrefix("/") ? $0 : joining(parentFolder(of: path), $0)) }
        }
        return found
    }
}
