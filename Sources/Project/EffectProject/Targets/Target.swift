import EffectModel
import Support

/// Files that are built together. Their effects share one namespace, as those of an Xcode target's library do.
package struct Target: Sendable {
    /// What builds it, and so where Swift finds its shaders.
    package enum Kind: Sendable {
        /// No project says.
        case folder
        /// An app, an extension or a tool, whose library is `ShaderLibrary.default`.
        case app
        case package, framework
        /// The files of a project's folder that are in none of its targets.
        case unbuilt
    }

    /// Those under the path that was given.
    package var files: [FilePath]
    package var settings: CompilerSettings
    package var kind: Kind

    /// Its Swift under that path, even where `files` leaves Swift out.
    var swift: [FilePath]
    /// Its files under that path that are passed over.
    package internal(set) var excluded: [FilePath] = []
    var definition: BuildTarget?

    package init(files: [FilePath], settings: CompilerSettings = CompilerSettings(), kind: Kind = .folder) {
        self.files = files
        self.settings = settings
        self.kind = kind
        swift = files.filter { $0.kind == .appSwift }
    }

    package var name: String? { definition?.name }

    /// Its Metal that is not among `files`, and so is not read.
    package var otherMetal: [FilePath] {
        let own = Set(files.filter { $0.kind == .metal }.map(\.canonical))
        return (excluded.filter { $0.kind == .metal } + (definition?.members(of: .metal) ?? []))
            .filter { !own.contains($0.canonical) }
    }
}
