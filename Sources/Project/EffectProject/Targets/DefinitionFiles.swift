import Support

/// Reads the files that define targets, and keeps their paths for a watcher.
final class DefinitionFiles {
    /// In bytes.
    private static let sizeLimit = 64 << 20

    private(set) var paths: Set<FilePath> = []
    /// On what could not be taken into account.
    var notes: [Diagnostic] = []

    func read(_ file: FilePath) throws -> [UInt8] {
        paths.insert(file)
        if let error = file.readError { throw Diagnostic(unreadable: file, error) }
        guard file.isRegularFile, file.stamp?.size ?? 0 <= Self.sizeLimit else {
            throw Diagnostic("it is not a file of at most \(Self.sizeLimit >> 20) MiB", at: SourcePlace(file: file))
        }
        return try readFile(at: file)
    }

    func noteMissing(_ file: FilePath) {
        guard paths.insert(file).inserted else { return }
        let message = "a project names this file and it is not here, so its settings are not used"
        notes.append(Diagnostic(message, at: SourcePlace(file: file), severity: .note))
    }
}

/// Why a project that may well be valid cannot be read.
struct UnreadDefinition: Error {
    let note: Diagnostic

    init(_ reason: String, at place: SourcePlace) {
        let message = "the targets cannot be read, since \(reason); which target has each file goes unchecked"
        note = Diagnostic(message, at: place, severity: .note)
    }
}
