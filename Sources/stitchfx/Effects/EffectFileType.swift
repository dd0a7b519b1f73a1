import Support

/// The files that hold effects, known by their extensions in any letter case.
enum EffectFileType: String, CaseIterable {
    case metal
    case library = "so"

    private static let skippedFolders = ["DerivedData", "node_modules"]

    init?(of path: some StringProtocol) {
        guard let type = Self.allCases.first(where: { path.lowercased().hasSuffix(".\($0.rawValue)") }) else {
            return nil
        }
        self = type
    }

    /// `path` itself, or the files that may hold effects in that folder and below, in order. Hidden files and build
    /// folders are passed over, and so are libraries that are no plugins, since to load a library is to run it.
    static func files(at path: String) throws -> [String] {
        guard isFolder(path) else { return [path] }
        guard access(path, R_OK) == 0 else { throw Diagnostic(cannot: "read", path) }
        var files: [String] = []
        var visited: Set<URL> = []
        func visit(_ path: String) {
            let isFolder = isFolder(path)
            // Links may lead to one file twice, or round in a circle.
            guard isFolder || Self(of: path) != nil,
                visited.insert(URL(filePath: path).absoluteURL.resolvingSymlinksInPath()).inserted
            else { return }
            if isFolder {
                let names = (try? FileManager.default.contentsOfDirectory(atPath: path)) ?? []
                for name in names.sorted() where !name.hasPrefix(".") && !skippedFolders.contains(name) {
                    visit(joining(path, name))
                }
            } else if Self(of: path) == .metal || file(path, mentions: "stitchfx_entry") {
                files.append(path)
            }
        }
        visit(path)
        return files
    }
}

func isFolder(_ path: String) -> Bool {
    var status = stat()
    return stat(path, &status) == 0 && status.st_mode & S_IFMT == S_IFDIR
}

func joining(_ folder: String, _ name: String) -> String {
    folder == "." ? name : folder + (folder.hasSuffix("/") ? "" : "/") + name
}

func file(_ path: String, mentions name: String) -> Bool { isMentioned(name, in: (try? readFile(at: path)) ?? []) }
