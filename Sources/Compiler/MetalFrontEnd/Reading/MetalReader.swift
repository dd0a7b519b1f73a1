import EffectModel
import Support

/// Parses and type-checks Metal files, by running clang.
package struct MetalReader: Sendable {
    /// Returns the path of the cached precompiled headers, calling `make` to write them if they are missing.
    package typealias Store = @Sendable (_ make: (_ output: FilePath) throws -> Void) throws -> FilePath

    private static let sourceLimit = 8 << 20
    /// How often clang may be run on one file, each time with more workarounds.
    private static let attemptLimit = 32

    private let headers: PrecompiledHeaders
    private(set) var settings = CompilerSettings()

    /// `headers` are written to `workFolder` and precompiled there on first use, safely under concurrent runs. The
    /// caller gives a folder that is particular to this clang and this build of StitchFX.
    package init(
        clang: FilePath, headers: [EmbeddedFile], workFolder: FilePath,
        store: Store? = nil
    ) {
        self.headers = PrecompiledHeaders(clang: clang, folder: workFolder, files: headers, store: store)

    }

    /// Where our headers are on the disk.
    package var headerFolder: FilePath { headers.folder }

    /// The command by which a tool such as clangd would read a file as this does.
    package func command(reading path: FilePath, settings: CompilerSettings) throws -> [String] {
        try ["clang"] + headers.portableFlags() + settings.flags + ["-x", "c++", path.operand]
    }

    /// Throws `Diagnostics` if the file does not compile.
    /// `recorder` is told what it depends on, now and whenever an effect is lowered.
    package func read(_ path: FilePath, settings: CompilerSettings = .init(), recorder: DependencyRecorder = .init())
        throws -> MetalSource
    {
        var reader = self
        reader.settings = settings
        recorder.unsaved = settings.unsaved
        return try withLargeStack {
            let (unit, errors) = try reader.parse(path, recorder: recorder)
            // A header that could not be opened may hold a shader.
            let isWhole = !errors.contains { $0.message.hasPrefix("cannot open file") }
            let note = isWhole ? OtherFrameworks.note(onFile: unit, errors: errors) : nil
            guard errors.isEmpty || note != nil else { throw Diagnostics(errors) }
            return MetalSource(unit, passedOverWith: note, reader: reader, recorder: recorder)
        }
    }

    /// Returns the file's syntax tree and its compile errors. Throws if it could not be read or clang did not finish.
    func parse(_ path: FilePath, recorder: DependencyRecorder) throws -> (unit: TranslationUnit, errors: [Diagnostic]) {
        recorder.willCompile(path)
        if let error = path.readError { throw Diagnostic("cannot read it: \(error)", at: SourcePlace(file: path)) }
        guard settings.unsaved[path]?.utf8.count ?? path.stamp?.size ?? 0 <= Self.sourceLimit else {
            throw Diagnostic(
                "it is over the limit of \(Self.sourceLimit >> 20) MiB of source", at: SourcePlace(file: path))
        }
        var clang = try ClangInvocation(reading: path, headers: headers, settings: settings)
        var attempt = try read(path, with: clang)
        for _ in 1..<Self.attemptLimit {
            let errors = attempt.messages.errors
            // Until its headers are found, a file's other errors mean nothing.
            let hasLearnt =
                clang.findMissingHeaders(in: errors, recorder: recorder)
                || (try? attempt.unit.get()).map { ClangWorkarounds.add(to: clang.patches, for: $0, errors: errors) }
                    == true
            guard hasLearnt else { break }
            attempt = try read(path, with: clang)
        }
        let search = DependencyRecorder.SearchPath(
            includeFolders: settings.includeFolders, macros: settings.macros)
        try recorder.didCompile([path] + attempt.messages.includes, searching: search) {
            try clang.run(["-E", "-dI"]).preprocessed(path)
        }
        let unit = try attempt.unit.get()
        try Pragmas.readPackings(into: unit) { try clang.run(["-fsyntax-only", "-Xclang", "-ast-dump"]).output }
        return (unit, CompileErrors.all(in: unit, from: attempt.messages))
    }

    /// Runs clang once. Its messages name the headers that it read, even if it gave no tree.
    private func read(_ path: FilePath, with clang: ClangInvocation) throws -> (
        messages: ClangMessages, unit: Result<TranslationUnit, any Error>
    ) {
        let run = try clang.run(["-fsyntax-only", "-Xclang", "-ast-dump=json", "-H"])
        let messages = ClangMessages(
            run.errors, headerFolder: headers.folder, source: path, original: clang.patches.originalPlace)
        let unit = Result {
            guard run.status <= 1, !run.output.isEmpty, (run.status == 0) == messages.errors.isEmpty else {
                let crash = Diagnostic(
                    "clang failed with status \(run.status): \(run.errors.prefix(500))", at: SourcePlace(file: path))
                throw Diagnostics(messages.errors.isEmpty ? [crash] : messages.errors)
            }
            return try TranslationUnit(
                path: path, includes: messages.includes, json: run.output, patches: clang.patches,
                headerFolder: headers.folder, version: settings.version)
        }
        return (messages, unit)
    }
}
