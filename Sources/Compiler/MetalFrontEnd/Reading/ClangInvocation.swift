import EffectModel
import Support

/// Runs clang on one Metal file, with its patches, its unsaved text and its headers as a Mac would find them.
struct ClangInvocation {
    /// The file that `-ivfsoverlay` reads.
    private struct Overlay: Encodable {
        let version = 0
        let roots: [[String: String]]
    }

    let patches: SourcePatches
    private let path: FilePath
    private let headers: PrecompiledHeaders
    private let includeFolders: [FilePath]
    private let baseFlags: [String]
    /// From a header's path as it was written to the file that a Mac, which ignores letter case, would open.
    private var headerPaths: [String: String] = [:]

    init(reading path: FilePath, headers: PrecompiledHeaders, settings: CompilerSettings) throws {
        self.path = path
        self.headers = headers
        patches = SourcePatches(of: SourceBuffers(unsaved: settings.unsaved))
        includeFolders = settings.includeFolders + [headers.folder]
        let limits = ["-ferror-limit=0", "-fbracket-depth=\(ASTParser.nestingLimit)"]
        let messages = [
            "-fno-color-diagnostics", "-fno-elide-type", "-fno-diagnostics-show-option",
            "-fdiagnostics-parseable-fixits", "-fdiagnostics-print-source-range-info",
        ]
        baseFlags = try headers.flags() + settings.flags + limits + messages
    }

    func run(_ flags: [String]) throws -> Subprocess.Result {
        var remapping: [String] = []
        let folder = headers.folder.appending("run-\(UUID())")
        defer { try? folder.removeTree() }
        func write(_ contents: Data, to name: String) throws -> FilePath {
            try makeFolder(folder)
            try AtomicFile.write(contents, to: folder.appending(name))
            return folder.appending(name)
        }
        if !headerPaths.isEmpty {
            let roots = headerPaths.map { ["type": "file", "name": $0.key, "external-contents": $0.value] }
            remapping += [
                "-ivfsoverlay", try write(JSONEncoder().encode(Overlay(roots: roots)), to: "overlay.json").string,
            ]
        }
        for (number, (file, text)) in patches.texts.enumerated() where file.exists {
            // Clang knows a file by its inode, so a link serves. The file's own path may have the flag's semicolon in it.
            let copy = try write(Data(text), to: "\(number).text")
            patches.copies[copy] = file
            try copy.sibling("\(number)").makeSymbolicLink(to: file)
            remapping += ["-Xclang", "-remap-file", "-Xclang", "\(folder)/\(number);\(copy)"]
        }
        let arguments = remapping + baseFlags + flags + ["-x", "c++", path.operand]
        return try BoundedClang.run(headers.clang, arguments, reading: path)
    }

    /// Looks for the headers that clang missed in any letter case. Returns whether it found a new one.
    mutating func findMissingHeaders(in errors: [Diagnostic], recorder: DependencyRecorder) -> Bool {
        let known = headerPaths.count
        for error in errors {
            guard let name = error.missingHeader, let place = error.place else { continue }
            for folder in [place.file.parent] + includeFolders {
                guard let found = (try? recorder.answer(to: .header(name, folder: folder)).get())?.last else {
                    continue
                }
                headerPaths[folder.absolute.appending(name).string] = found.string
                break
            }
        }
        return headerPaths.count > known
    }
}

extension Diagnostic {
    /// The header's name, if this is clang saying that it found none.
    package var missingHeader: String? {
        message.hasSuffix("' file not found") ? String(message.dropFirst().dropLast("' file not found".count)) : nil
    }
}
