/// The names in `#include "..."`, `#import "..."` and `__has_include("...")`, whatever `#if` they are under. The compiler
/// tells only what it read, and only when it has succeeded; this finds headers that are missing or broken too.
package func quotedIncludes(in source: [UInt8]) -> [String] {
    func isBlank(_ byte: UInt8) -> Bool { byte == UInt8(ascii: " ") || byte == UInt8(ascii: "\t") }
    return source.split { $0 == UInt8(ascii: "\n") || $0 == UInt8(ascii: "\r") }.flatMap { line -> [String] in
        let pieces = line.drop { $0 != UInt8(ascii: "#") }.split(
            separator: UInt8(ascii: "\""), omittingEmptySubsequences: false)
        return zip(pieces, pieces.dropFirst().dropLast()).compactMap { before, name in
            let lead = String(decoding: before.filter { !isBlank($0) }, as: UTF8.self)
            let isHeader = lead == "#include" || lead == "#import" || lead.hasSuffix("__has_include(")
            return isHeader ? String(decoding: name, as: UTF8.self) : nil
        }
    }
}
