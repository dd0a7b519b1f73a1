import Support

extension Flag {
    static let junit = Flag(name: "--junit", value: "FILE", summary: "Write the results as JUnit XML too")
}

/// A file that a flag names for a report, which is known to replace nothing of another kind.
struct ReportFile {
    let path: FilePath

    func write(_ text: String) throws {
        try makeFolder(path.parent)
        try AtomicFile.write(Array(text.utf8), to: path)
    }

    func write(json value: some Encodable) throws { try write(Console.json(value) + "\n") }
}

extension Invocation {
    /// Refuses the file before any work is done.
    func output(_ flag: Flag, of kind: OutputKind) throws -> ReportFile? {
        try path(flag).map { path in
            if path.isFolder { throw UsageError("\(flag.name) takes a file, and '\(path)' is a folder") }
            // `mktemp` and an editor's "New File" make an empty one, whatever its name.
            if path.stamp?.size != 0 { try InputFiles().checkOutput(path, kind: kind) }
            return ReportFile(path: path)
        }
    }
}
