import CodeGen
import MetalFrontEnd
import Support

/// The steps from one native source to a library, and clang's part in them.
struct NativeJob {
    /// Without fused instructions, and for the plainest processor, so that the library draws the same anywhere.
    private static let flags = [
        "-std=gnu17", "-O2", "-fPIC", "-ffp-contract=off", "-fno-math-errno", "-fvisibility=hidden", "-Wno-everything",
    ]
    /// C lets these pass, and each is a wrong picture or a crash.
    private static let refusals = [
        "return-type", "implicit-function-declaration", "implicit-int", "int-conversion", "incompatible-pointer-types",
        "incompatible-function-pointer-types",
    ]

    let path: FilePath
    let relabelling: Relabelling?
    let clang: Clang
    let work: Cache
    /// Where the headers and sources that native effects are compiled against are unpacked.
    let kit: FilePath
    let recorder: DependencyRecorder

    var name: String { path.nativeEffectName! }

    /// What the source that defines the effect's entry is told.
    var definitions: [String] {
        ["-DSTITCHFX_EFFECT_NAME=\(CLiteral.of(name))"]
            + (relabelling == nil ? [] : ["-Dstitchfx_entry=stitchfx_original"])
    }

    /// Returns what to link.
    func compileC() throws -> [String] {
        let object = work.folder.appending("effect.o")
        var names = ShortNames()
        var input: [String] { Self.flags + definitions + names.flags + ["-I", "\(kit)/C", "-x", "c", path.operand] }
        // Line tables let the linker name a line; gold trips on DWARF 5.
        let output = ["-H", "-gdwarf-4", "-gline-tables-only", "-c", "-o", object.string]
        var driver: DriverRun
        repeat {
            driver = try runDriver(input + Self.refusals.map { "-Werror=\($0)" } + output)
        } while driver.result.status != 0 && names.add(missingIn: driver.result.errors)
        let result = driver.result
        let messages = ClangMessages(result.errors, headerFolder: kit, source: path)
        try record(messages.includes, systemFolders: driver.searchFolders.filter { $0.relative(to: kit) == nil }) {
            try runDriver(input + ["-E", "-dI"]).result.preprocessed(path)
        }
        guard result.status == 0 else {
            throw failure(of: "clang", result, errors: names.inUsersWords(messages.errors))
        }
        guard try isMentioned("stitchfx_" + (relabelling == nil ? "entry" : "original"), in: readFile(at: object))
        else {
            throw fault("no effect here; end the file as stitchfx_effect.h says, or define stitchfx_entry")
        }
        return [object.string, "-lm"]
    }

    /// Compiles C of our own, and returns the object.
    func compile(glue text: String, named name: String, flags: [String] = []) throws -> FilePath {
        let object = work.folder.appending("\(name).o")
        try clang.compile(
            work.write(Array(text.utf8), to: name + ".c"), to: object, flags: Self.flags + flags + ["-I", "\(kit)/C"])
        return object
    }

    func link(_ inputs: [String]) throws -> [UInt8] {
        let label = try relabelling.map { [try compile(glue: $0.source, named: "label").string] } ?? []
        let library = work.folder.appending("plugin.so")
        let result = try runDriver(
            ["-shared", "-Wl,-z,defs,--as-needed,--strip-debug,-Bsymbolic", "-o", library.string] + label + inputs
        ).result
        guard result.status != 0 else { return try readFile(at: library) }
        let matches = result.errors.matches(of: /(?::(\d+):.*)?undefined reference to [`'](.+)'/)
        let errors = matches.uniqued { $0.2 }.map { match in
            let isOwnLine = result.errors[..<match.range.lowerBound].hasSuffix(path.name)
            return Diagnostic(
                "'\(match.2)' is not defined here or in the standard library; an effect is one file and its headers",
                at: SourcePlace(file: path, line: isOwnLine ? match.1.flatMap { Int($0) } : nil))
        }
        throw failure(of: "the linker", result, errors: errors)
    }

    func fault(_ message: String) -> Diagnostics { Diagnostics([Diagnostic(message, at: SourcePlace(file: path))]) }

    /// `errors`, or if none could be read, the start of what the tool printed.
    func failure(of tool: String, _ result: Subprocess.Result, errors: [Diagnostic]) -> Diagnostics {
        guard errors.isEmpty else { return Diagnostics(Array(errors.prefix(20))) }
        let output = result.errors.split(separator: "\n").prefix(12).joined(separator: "\n")
        return fault("\(tool) failed with status \(result.status):\n\(output)")
    }

    private func runDriver(_ arguments: [String]) throws -> DriverRun {
        let driver = try DriverRun(clang.path, arguments)
        for path in driver.configuration { recorder.answer(to: .version(of: path)) }
        return driver
    }

    /// The system's headers are many, so they are known by their stamps.
    private func record(_ headers: [FilePath], systemFolders: [FilePath], preprocess: () throws -> [UInt8]) throws {
        let system = Set(headers.filter { header in systemFolders.contains { header.relative(to: $0) != nil } })
        for path in system.union(systemFolders) { recorder.answer(to: .version(of: path)) }
        let files = [path] + headers.filter { !system.contains($0) }
        try recorder.didCompile(files, searching: .init(systemFolders: systemFolders), preprocess: preprocess)
        // The assembler reads files too, and clang does not say which.
        let texts = files.compactMap { try? readFile(at: $0) }.filter { $0.offset(of: ".incbin".utf8) != nil }
        guard !texts.isEmpty else { return }
        let names = texts.flatMap { String(decoding: $0, as: UTF8.self).matches(of: /\.incbin\s*\\"([^"]*)\\"/) }
        recorder.recordGuesses(names.map { String($0.1) }, from: [], searching: .init(includeFolders: ["."]))
    }
}
