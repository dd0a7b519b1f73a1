import Support

/// Has clang parse and type Metal files.
package struct MetalReader: Sendable {
    /// Returns the path of the precompiled headers, which it has `make` write if it lacks them.
    package typealias Store = @Sendable (_ make: (_ output: String) throws -> Void) throws -> String

    private static let sourceLimit = 8 << 20

    private let headers: PrecompiledHeaders
    private let flags: [String]

    /// `headers` are written to `workFolder` and precompiled there on first use, safely under concurrent runs. The
    /// caller gives a folder that is particular to this clang and this build of StitchFX.
    package init(
        clang: String, headers: [EmbeddedFile], workFolder: String, includeFolders: [String] = [],
        macros: [String] = [],
        store: Store? = nil
    ) {
        self.headers = PrecompiledHeaders(clang: clang, folder: workFolder, files: headers, store: store)
        flags = includeFolders.map { "-I" + $0 } + macros.map { "-D" + $0 }
    }

    /// Throws `Diagnostics` if the file does not compile.
    package func read(_ path: String) throws -> MetalSource {
        try withLargeStack { MetalSource(try parse(path), reader: self) }
    }

    func parse(_ path: String) throws -> TranslationUnit {
        var status = stat()
        guard stat(path, &status) == 0, access(path, R_OK) == 0 else {
            throw Diagnostic("cannot read it: \(String(cString: strerror(errno)))", at: SourcePlace(file: path))
        }
        guard status.st_size <= Self.sourceLimit else {
            throw Diagnostic(
                "it is over the limit of \(Self.sourceLimit >> 20) MiB of source", at: SourcePlace(file: path))
        }
        let dump = [
            "-fsyntax-only", "-Xclang", "-ast-dump=json", "-H", "-ferror-limit=0", "-fno-color-diagnostics",
            "-fno-elide-type", "-fbracket-depth=\(ASTParser.nestingLimit)",
        ]
        let input = path.hasPrefix("-") || path.hasPrefix("@") ? "./" + path : path
        let arguments = try headers.flags() + flags + dump + ["-x", "c++", input]
        let run = try BoundedClang.run(headers.clang, arguments, reading: path)
        let messages = ClangMessages(run.errors, headerFolder: headers.folder)
        guard run.status <= 1, !run.output.isEmpty, (run.status == 0) == messages.errors.isEmpty else {
            let crash = Diagnostic(
                "clang failed with status \(run.status): \(run.errors.prefix(500))", at: SourcePlace(file: path))
            throw Diagnostics(messages.errors.isEmpty ? [crash] : messages.errors)
        }
        let unit = try TranslationUnit(path: path, includes: messages.includes, json: run.output)
        let errors = messages.errors(thatMatterIn: unit)
        let faults = errors.isEmpty ? InvalidMetal.faults(in: unit) : errors
        guard faults.isEmpty else { throw Diagnostics(faults) }
        return unit
    }
}
