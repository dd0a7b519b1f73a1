import CompilerDriver
import Support

extension Scaffold {
    /// Call it before the name goes into any text.
    static func requireIdentifier(_ name: String) throws {
        guard name.utf8.allSatisfy({ $0 < 0x80 && $0.isInWord }), name.first?.isLetter == true, name.count <= 100 else {
            throw UsageError(
                "'\(name.prefix(120))' is no identifier; use a letter, then up to 99 letters, digits and underscores")
        }
    }

    /// Throws if the language will not take a name. No list of taken names is as sure as its compiler.
    func checkNames(with toolchain: Toolchain) throws {
        if isMentioned(name, in: Array(embeddedFiles["Keywords/\(language).txt"]!)) {
            throw UsageError("'\(name)' is a keyword in \(language.title); choose another name")
        }
        let trial = FilePath.temporaryFolder.appending("stitchfx-new-\(UUID())")
        try makeFolder(trial, permissions: 0o700)
        defer { try? trial.removeTree() }
        for header in headers { try AtomicFile.write(Array(header.text.utf8), to: trial.appending(header.fileName)) }
        for source in sources {
            // Metal would let it overload a function of the library, but cannot then name its type.
            let probe = language == .metal ? "using __Unique = decltype(\(source.effect));\n" : ""
            let path = trial.appending(fileName(of: source))
            try AtomicFile.write(Array((source.text + probe).utf8), to: path)
            do {
                if language == .metal { _ = try toolchain.open(path) } else { _ = try toolchain.library(native: path) }
            } catch let faults as Diagnostics where faults.all.contains(where: { $0.place?.line != nil }) {
                throw UsageError(
                    "'\(source.effect)' clashes with a name in \(language.title)'s library or in the effect's code; choose another"
                )
            }
        }
    }
}
