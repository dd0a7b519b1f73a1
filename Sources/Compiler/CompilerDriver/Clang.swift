import Support

/// The clang that parses Metal and compiles kernels.
struct Clang: Sendable {
    /// The first to have `_Float16` wherever we need it.
    private static let oldestVersion = 19
    private static let remedy =
        "install Swift 6.3 or Debian's clang-\(oldestVersion), or set STITCHFX_CLANG to a clang of \(oldestVersion) or later"

    let path: FilePath
    private let linker: FilePath?

    var identity: [String] {
        [path, linker].compactMap(\.self).map(\.programIdentity) + ToolEnvironment.identity
    }

    /// `STITCHFX_CLANG`, or else Swift's, or else Debian's. `cache` remembers versions, so that this starts no process.
    static func find(environment: [String: String], cache: Cache) throws -> Clang {
        func locate(_ name: String) -> FilePath? { locateProgram(name, in: environment["PATH"] ?? "/usr/bin") }

        var names: [String]
        if let named = environment["STITCHFX_CLANG"], !named.isEmpty {
            guard locate(named) != nil else { throw Diagnostic("STITCHFX_CLANG is '\(named)', which is no program") }
            names = [named]
        } else {
            // swiftly links every tool to one proxy, so there clang is beside the link and not its target.
            let swift = locate("swift")
            names = [swift?.canonical, swift].compactMap { $0?.absolute.sibling("clang").string }
            names += versionedNames(of: "clang")
        }

        var refusal: String?
        for path in names.lazy.compactMap(locate) {
            let version = try version(of: path, cache: cache)
            if let version, version >= oldestVersion {
                // GNU ld starts sooner than lld, and these libraries are too small for anything else to count.
                return Clang(path: path, linker: locate("ld.bfd") ?? locate(path.canonical.sibling("ld.lld").string))
            }
            refusal = refusal ?? version.map { "\(path) is clang \($0), which is too old" } ?? "\(path) is not clang"
        }
        throw Diagnostic("\(refusal ?? "cannot find clang, which compiles shaders"); \(remedy)")
    }

    /// What Debian calls one of clang's programs, newest first.
    static func versionedNames(of program: String) -> [String] {
        (oldestVersion...oldestVersion + 20).reversed().map { "\(program)-\($0)" } + [program]
    }

    private static func version(of path: FilePath, cache: Cache) throws -> Int? {
        let key = Digest(["clang version", path.programIdentity] + ToolEnvironment.identity)
        if let known: Int = cache.record(key) { return known }
        let answer = try runTool(path, ["--version"])
        let words = String(decoding: answer.output, as: UTF8.self).split(separator: " ")
        guard answer.status == 0, let number = zip(words, words.dropFirst(2)).first(where: { $0.0 == "clang" })?.1,
            let version = Int(number.prefix(while: \.isNumber))
        else { return nil }
        try cache.setRecord(key, to: version)
        return version
    }

    func compile(_ source: FilePath, to object: FilePath, flags: [String]) throws {
        try runOnGeneratedCode(path, flags + ["-c", source.string, "-o", object.string])
    }

    /// Makes a shared library that needs no other. Asked to link too, clang would start a second copy of itself to
    /// compile, which takes longer than the link.
    func link(_ objects: [FilePath], to library: FilePath) throws {
        guard let linker else { throw Diagnostic("cannot find a linker; install Debian's binutils") }
        try runOnGeneratedCode(
            linker, ["-shared", "--eh-frame-hdr", "--gc-sections", "-o", library.string] + objects.map(\.string))
    }
}
