import MetalFrontEnd
import Support

/// A name in an `#include`, an `#import` or a `__has_include`, whatever `#if` it is under. The compiler tells only what it
/// read, and only when it has succeeded; these lead to headers that are missing or broken too.
package struct NamedHeader {
    /// Those that this process was given with `-I`.
    package static let includeFolders = Preprocessor(environment: ProcessInfo.processInfo.environment).includeFolders

    private let name: String
    private let isQuoted: Bool

    package static func all(in source: [UInt8]) -> [NamedHeader] {
        func isBlank(_ byte: UInt8) -> Bool { byte == UInt8(ascii: " ") || byte == UInt8(ascii: "\t") }
        return source.split { $0 == UInt8(ascii: "\n") || $0 == UInt8(ascii: "\r") }.flatMap { line -> [NamedHeader] in
            let pieces = line.drop { $0 != UInt8(ascii: "#") }.split(omittingEmptySubsequences: false) {
                "\"<>".utf8.contains($0)
            }
            return zip(pieces, pieces.dropFirst().dropLast()).compactMap { before, name in
                let lead = String(decoding: before.filter { !isBlank($0) }, as: UTF8.self)
                guard lead == "#include" || lead == "#import" || lead.hasSuffix("__has_include(") else { return nil }
                return NamedHeader(
                    name: String(decoding: name, as: UTF8.self), isQuoted: line[before.endIndex] == UInt8(ascii: "\""))
            }
        }
    }

    /// Everywhere that it is looked for, when `file` names it.
    package func paths(from file: String, includeFolders: [String]) -> [String] {
        guard !name.hasPrefix("/") else { return [name] }
        return (isQuoted ? [folderPrefix(of: file) + name] : []) + includeFolders.map { joining($0, name) }
    }
}
