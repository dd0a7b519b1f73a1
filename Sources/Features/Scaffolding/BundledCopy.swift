import EffectProject
import Effects
import Support

/// A bundled effect or chain under a name of the user's, with the headers that it includes.
package struct BundledCopy {
    private let folder: FilePath
    private var headers: [Scaffold.Header] = []

    /// Throws if `name` is no identifier, or nothing bundled is called `original`.
    package static func scaffold(of original: String, named name: String, in folder: FilePath) throws -> Scaffold {
        try Scaffold.requireIdentifier(name)
        let catalogs = try BundledEffects.files.filter { FilePath($0.path).kind == .catalog }.map {
            (path: FilePath($0.path), contents: try Catalog(Array($0.contents), file: FilePath($0.path)))
        }
        guard let catalog = catalogs.first(where: { $0.contents.names.contains(original) }) else {
            throw UsageError(unknown: "bundled effect", original, among: catalogs.flatMap(\.contents.names))
        }

        // A chain's effects have names that start with its own.
        let steps = catalog.contents.chains.first { $0.name == original }?.steps.map(\.effect).uniqued(by: \.self)
        let originals = ((steps ?? []) + [original])
        let newNames = Dictionary(uniqueKeysWithValues: originals.map { ($0, name + $0.trimmingPrefix(original)) })

        var copy = BundledCopy(folder: folder)
        let sources = (steps ?? [original]).map { effect in
            let text = copy.text(of: catalog.path.parent.appending(effect + FileKind.metal.rawValue))
            return Scaffold.Source(effect: newNames[effect]!, text: text.renaming(newNames))
        }
        return Scaffold(name: name, folder: folder, language: .metal, sources: sources, headers: copy.headers) {
            editor in
            for item in originals { try editor.addCopy(of: item, in: catalog.contents, renaming: newNames) }
        }
    }

    /// With each `#include` naming that header's copy.
    private mutating func text(of path: FilePath) -> String {
        String(decoding: BundledEffects.files[path.string]!, as: UTF8.self).replacing(/#include "(.+?)"/) { match in
            let header = match.1.split(separator: "/").reduce(path.parent) {
                $1 == ".." ? $0.parent : $0.appending(String($1))
            }
            return "#include \"\(addHeader(header.normalized))\""
        }
    }

    /// Returns the copy's file name. An earlier copy is shared if it has the same text, and left alone if it has not.
    private mutating func addHeader(_ path: FilePath) -> String {
        let text = text(of: path)
        // Xcode finds a header by its name in any folder of a project, so a plain `Common.h` could hide the user's.
        let fileName = (1...).lazy.map { "StitchFX\(path.name.dropLast(2))\($0 == 1 ? "" : "\($0)").h" }.first { name in
            guard let other = folder.child(namedLike: name) else { return true }
            return other.name == name && readRegularFile(at: other)?.lines == Array(text.utf8).lines
        }!
        if !headers.contains(where: { $0.fileName == fileName }) {
            headers.append(.init(fileName: fileName, text: text))
        }
        return fileName
    }
}

extension String {
    /// Renames the stitchable function, whose further lines of arguments stay aligned, and the names that comments quote.
    fileprivate func renaming(_ newNames: [String: String]) -> String {
        replacing(/(\[\[stitchable\]\] \w+ )(\w+)(\([^{]*)/) { match in
            let head = match.1 + newNames[String(match.2)]!
            return head + match.3.replacing(/\n\ +/, with: "\n" + String(repeating: " ", count: head.count + 1))
        }
        .replacing(/`(\w+)`/) { "`\(newNames[String($0.1)] ?? String($0.1))`" }
    }
}
