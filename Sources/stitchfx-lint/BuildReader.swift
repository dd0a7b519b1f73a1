import CompletenessChecks
import MetalFrontEnd
import Support

/// Reads declarations, and remembers each file's until it, or something that it includes, is changed.
struct BuildReader: Sendable {
    private struct Record: Codable {
        let stamps: [Stamp]
        let declarations: Declarations
    }

    private let reader: MetalReader
    private let folder: String

    /// `folder` is emptied whenever clang, this program or one of our `headers` is another.
    init(clang: String, headers: String, folder: String) throws {
        let paths = try filesBelow(headers) { _ in true }
        let tools = ([clang, CommandLine.arguments[0]] + paths).map(Stamp.init)
        if Self.load(folder + "/tools.json") != tools {
            for name in ["headers", "declarations"] { try? FileManager.default.removeItem(atPath: "\(folder)/\(name)") }
            try Self.store(tools, at: folder + "/tools.json")
        }
        self.folder = folder
        let files = try paths.map { path in
            let base64 = try Data(readFile(at: path)).base64EncodedString()
            return EmbeddedFile(path: String(path.trimmingPrefix(headers + "/")), base64: base64)
        }
        reader = MetalReader(clang: clang, headers: files, workFolder: folder + "/headers")
    }

    /// `files` are `path` and what it includes.
    func read(_ path: String) throws -> (declarations: Declarations, files: [String]) {
        let recordPath = "\(folder)/declarations\(canonicalPath(path))/record.json"
        if let record: Record = Self.load(recordPath), record.stamps.first?.path == path,
            record.stamps.allSatisfy({ $0 == Stamp(of: $0.path) })
        {
            return (record.declarations, record.stamps.map(\.path))
        }
        let start = Date()
        let source = try reader.read(path)
        let record = Record(
            stamps: source.dependencies.map(Stamp.init),
            declarations: Declarations(effects: source.effects, unstitchable: source.unstitchable))
        // A file that was saved meanwhile may not be the one that clang read.
        if record.stamps.allSatisfy({ $0.modified < start }) { try Self.store(record, at: recordPath) }
        return (record.declarations, source.dependencies)
    }

    private static func load<Value: Decodable>(_ path: String) -> Value? {
        try? JSONDecoder.forAnyFloat.decode(Value.self, from: Data(readFile(at: path)))
    }

    private static func store(_ value: some Encodable, at path: String) throws {
        let folder = folderPrefix(of: path)
        guard makeFolder(folder) else { throw Diagnostic(cannot: "make the folder", folder) }
        try AtomicFile.write(JSONEncoder.forAnyFloat.encode(value), to: path)
    }
}

/// What tells one version of a file from the next, as it does for the build system.
private struct Stamp: Codable, Equatable {
    let path: String
    let size, inode: Int
    let modified: Date

    init(of path: String) {
        var status = stat()
        stat(path, &status)
        (self.path, size, inode) = (path, Int(status.st_size), Int(truncatingIfNeeded: status.st_ino))
        let attributes = try? FileManager.default.attributesOfItem(atPath: canonicalPath(path))
        modified = attributes?[.modificationDate] as? Date ?? .distantFuture
    }
}
