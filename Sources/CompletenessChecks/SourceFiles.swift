import EffectCatalog
import Support

/// The files that a survey reads.
package struct SourceFiles: Sendable {
    /// Metal files. A caller that can load plugin libraries adds those.
    package var shaders: [String]
    /// Catalogs whose every name must be declared by `shaders`. Those further up are found anyway, but may also
    /// describe effects that are outside the survey.
    package var catalogs: [String]
    package var swift: [String]

    /// Sorts `paths` by their names, in any letter case, and drops the rest.
    package init(_ paths: [String]) {
        shaders = paths.filter(isMetalFile)
        catalogs = paths.filter { ("/" + $0.lowercased()).hasSuffix("/" + Catalog.fileName) }
        swift = paths.filter { $0.lowercased().hasSuffix(".swift") && !$0.lowercased().hasSuffix(".effect.swift") }
    }

    /// One file, or those of a folder at any depth.
    package init(at path: String) throws {
        self.init(try filesBelow(path) { !Self([$0]).isEmpty })
    }

    package var isEmpty: Bool { shaders.isEmpty && catalogs.isEmpty && swift.isEmpty }
}
