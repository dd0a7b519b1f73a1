import EffectLoader
import EffectProject
import Support

/// The files and the catalog edits that make a new effect or chain.
package struct Scaffold {
    /// The file of one effect.
    struct Source {
        let effect: String
        let text: String
    }

    /// A file that a source includes. It is not written if the folder has it already.
    struct Header {
        let fileName: String
        let text: String
    }

    /// What `write` has made.
    package struct Written {
        package let files: [FilePath]
        package let catalog: FilePath
        /// As `render` takes it.
        package let operand: String
    }

    let name: String
    let folder: FilePath
    let language: Template.Language
    let sources: [Source]
    var headers: [Header] = []
    let addEntries: (inout CatalogEditor) throws -> Void

    func fileName(of source: Source) -> String { source.effect + language.kind.rawValue }

    /// Writes the files, the entries and the warm-up, or else nothing.
    package func write(loader: EffectLoader) throws -> Written {
        if folder.isFolder {
            let project = try Project(at: folder)
            for effect in ([name] + sources.map(\.effect)).uniqued(by: \.self) {
                if let other = try EffectLookup(effect, reader: loader, warn: loader.warn).placeOfSource(in: project) {
                    throw Diagnostic("an effect called '\(effect)' exists already; choose another name", at: other)
                }
            }
        }
        try checkNames(with: loader.toolchain())
        for source in sources {
            if let other = folder.child(namedLike: fileName(of: source)) {
                throw Diagnostic("'\(other)' exists already; choose another name")
            }
        }
        let files =
            sources.map { (path: folder.appending(fileName(of: $0)), text: $0.text) }
            + headers.map { (path: folder.appending($0.fileName), text: $0.text) }.filter { !$0.path.exists }
        var catalog = try CatalogEditor(
            path: nearestCatalog(above: files[0].path) ?? folder.appending(Catalog.fileName))
        try addEntries(&catalog)
        for source in sources { try catalog.addToWarmUp(source.effect) }

        // What to remove after a failure, innermost first.
        var made = Array(folder.absolute.ancestors.prefix { !$0.exists })
        defer { for path in made { try? path.remove() } }
        try makeFolder(folder)
        for (path, text) in files {
            try path.attempt("write") {
                let file = try FileDescriptor(opening: path, to: .writeNew)
                made.insert(path, at: 0)
                try file.write(Array(text.utf8))
                try file.close()
            }
        }
        try catalog.save()
        made = []
        let operand = sources[0].effect == name ? files[0].path.operand : "\(catalog.path.operand):\(name)"
        return Written(files: files.map(\.path), catalog: catalog.path, operand: operand)
    }

    /// Nil if that is in the file's own folder, or there is none. One further up needs entries, since another tool's file
    /// of that name may read as an empty catalog.
    private func nearestCatalog(above file: FilePath) throws -> FilePath? {
        for candidate in CatalogSet().files(applyingTo: file) {
            if candidate.location.parent == file.parent.canonical { return nil }
            if try candidate.catalog(forEffect: name, in: file)?.entries.isEmpty == false { return candidate.path }
        }
        return nil
    }
}

extension FilePath {
    /// In any letter case, since on a Mac names that differ only in that are one file.
    func child(namedLike name: String) -> FilePath? { children.first { $0.name.lowercased() == name.lowercased() } }
}
