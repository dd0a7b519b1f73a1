import Support

/// A private folder of things that can be made again. Every file in it appears whole, by a rename, and is checked when
/// read, so runs share it without locks and a damaged file is only a miss.
struct Cache: Sendable {
    let folder: String

    /// `STITCHFX_CACHE`, or else where the XDG specification puts caches.
    static func root(environment: [String: String]) -> String {
        if let path = environment["STITCHFX_CACHE"], !path.isEmpty { return URL(filePath: path).absoluteURL.path }
        if let path = environment["XDG_CACHE_HOME"], path.hasPrefix("/") { return path + "/stitchfx" }
        return (environment["HOME"] ?? URL.homeDirectory.path) + "/.cache/stitchfx"
    }

    init(folder: String) throws {
        self.folder = folder
        var status = stat()
        // Code is loaded from here, so nobody else may have written it.
        guard makeFolder(folder, mode: 0o700), stat(folder, &status) == 0 else { throw failure() }
        guard status.st_uid == geteuid() else { throw failure("it belongs to another user") }
    }

    func record<Value: Decodable>(_ key: Digest) -> Value? {
        guard let data = try? readFile(at: "\(folder)/records/\(key)") else { return nil }
        let (checksum, json) = (data.prefix(Digest.length), data.dropFirst(Digest.length))
        guard checksum.elementsEqual(Digest(of: json).description.utf8) else { return nil }
        return try? JSONDecoder().decode(Value.self, from: Data(json))
    }

    func setRecord(_ key: Digest, to value: some Encodable) throws {
        // JSON cannot hold an infinite default argument, so such a file is read afresh each time.
        guard let json = try? JSONEncoder().encode(value) else { return }
        try write(Array(Digest(of: json).description.utf8) + json, to: "records/\(key)")
    }

    /// Libraries and objects are named by their bytes, so `dlopen` never finds other code under a path that it knows.
    func library(_ digest: Digest) -> String? {
        let path = "\(folder)/libraries/\(digest)"
        return (try? Digest(of: readFile(at: path))) == digest ? path : nil
    }

    func addLibrary(_ bytes: [UInt8]) throws -> (digest: Digest, path: String) {
        let digest = Digest(of: bytes)
        return (digest, try write(bytes, to: "libraries/\(digest)"))
    }

    /// The path of the library or object that `key` stands for, which is made unless it is here.
    func library(madeFor key: Digest, by make: () throws -> [UInt8]) throws -> String {
        if let digest: Digest = record(key), let path = library(digest) { return path }
        let stored = try addLibrary(make())
        try setRecord(key, to: stored.digest)
        return stored.path
    }

    /// Returns the folder that the files are then in.
    func unpack(_ files: [EmbeddedFile], into name: String) throws -> String {
        for file in files { try write(Array(file.contents), to: "\(name)/\(file.path)") }
        return "\(folder)/\(name)"
    }

    /// Lends `body` a new, empty folder.
    func withWorkFolder<Result>(_ body: (Cache) throws -> Result) throws -> Result {
        let work = try Cache(folder: "\(folder)/work/\(getpid())-\(UUID())")
        defer { try? FileManager.default.removeItem(atPath: work.folder) }
        return try body(work)
    }

    /// Leaves a file alone if it is right already. Returns its path.
    @discardableResult
    func write(_ contents: [UInt8], to name: String) throws -> String {
        let path = "\(folder)/\(name)"
        if (try? readFile(at: path)) == contents { return path }
        guard makeFolder(URL(filePath: path).deletingLastPathComponent().path, mode: 0o700) else { throw failure() }
        try AtomicFile.write(contents, to: path)
        return path
    }

    private func failure(_ reason: String = String(cString: strerror(errno))) -> Diagnostic {
        Diagnostic("cannot use the cache at \(folder): \(reason); set STITCHFX_CACHE to a folder of your own")
    }
}
