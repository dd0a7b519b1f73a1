import Support

/// Where an export goes. It replaces only the files that an earlier export listed, and leaves any other alone.
package struct ExportFolder {
    /// The file that marks an export.
    private struct Manifest: Codable {
        static let name = "stitchfx-export.json"

        let files: [String]
    }

    private let path: FilePath
    private let earlier: Set<String>

    /// Throws unless the folder is absent, has only hidden files such as `.git`, or holds an export.
    package init(_ path: FilePath) throws {
        self.path = path
        let manifest = path.appending(Manifest.name)
        guard manifest.exists else {
            guard !path.exists || path.isFolder && path.children.allSatisfy({ $0.name.hasPrefix(".") }) else {
                throw Diagnostic(
                    "'\(path)' is not an earlier export, so it is left as it is; name a new or an empty folder")
            }
            earlier = []
            return
        }
        guard let files = try? JSONDecoder().decode(Manifest.self, from: Data(readFile(at: manifest))).files else {
            throw Diagnostic(
                "this list of an earlier export's files is damaged; name another folder",
                at: SourcePlace(file: manifest))
        }
        earlier = Set(files)
    }

    package func write(_ files: [String: [UInt8]]) throws {
        let names = Set(files.keys)
        // A listed name may have been edited, or its folder made a link.
        for name in earlier.union(names).sorted() where path.appending(name).linkStamp != nil {
            let file = path.appending(name)
            guard earlier.contains(name), file.isRegularFile,
                file.canonical.relative(to: path.canonical)?.string == name
            else {
                throw Diagnostic(
                    "'\(file)' is not of an earlier export, so nothing was written; move it, or name another folder")
            }
        }
        // Every file is listed before it is written, so that an export that is cut short can be replaced.
        try list(earlier.union(names))
        for name in names.sorted() {
            try makeFolder(path.appending(name).parent)
            try AtomicFile.update(files[name]!, at: path.appending(name))
        }
        for file in earlier.subtracting(names).map(path.appending) where file.exists {
            try file.attempt("remove", file.remove)
        }
        try list(names)
    }

    private func list(_ names: Set<String>) throws {
        try makeFolder(path)
        try AtomicFile.update(Manifest(files: names.sorted()).json(), at: path.appending(Manifest.name))
    }
}
