import Support

/// A folder of goldens, laid out as docs/goldens.md promises.
package struct GoldenStore: Hashable, Sendable {
    package static let usualName = "Goldens"

    package let path: FilePath

    package init(path: FilePath) { self.path = path.name.isEmpty ? path.parent : path }

    /// Not every system allows a colon in a name.
    func folder(of group: String) -> FilePath { path.appending(group.replacing("::", with: ".")) }

    func casesPath(of effect: String) -> FilePath { folder(of: effect).appending("cases.json") }

    /// The effects that have cases here, whether or not they still exist.
    package var effects: [String] {
        path.children.filter { !$0.name.hasPrefix(".") }.map { $0.name.replacing(".", with: "::") }.filter {
            casesPath(of: $0).mayExist
        }
    }

    /// The files that the cases of any effect read.
    func inputPaths() -> [FilePath] {
        let files = effects.map(casesPath).compactMap { try? CaseFile(readFile(at: $0), file: $0) }
        return files.flatMap(\.cases).flatMap(\.files)
    }

    /// The params that an effect's cases set, which stay params whatever an app's Swift comes to pass.
    func parameters(setFor effect: String) -> Set<String> {
        let path = casesPath(of: effect)
        return Set(((try? CaseFile(readFile(at: path), file: path))?.cases ?? []).flatMap(\.settings).map(\.key))
    }

    package func orphan(_ effect: String, notIn source: FilePath) -> GoldenResult {
        let message = "'\(source)' has no effect '\(effect)'; rename this folder after its effect, or delete it"
        return GoldenResult(status: .orphaned, group: effect, file: folder(of: effect), message: message)
    }

    // MARK: Failures

    /// No function's name has a hyphen, so this is no effect's folder.
    private var failuresFolder: FilePath { path.appending("stitchfx-failures") }

    package var reportPath: FilePath { failuresFolder.appending("report.html") }

    /// Where `writeFailures` puts that picture, if the result has it.
    package func path(of role: GoldenResult.Role, in result: GoldenResult) -> FilePath? {
        result.pictures[role].map { _ in "\(failuresFolder)/\(result.title.replacing("::", with: ".")).\(role).png" }
    }

    package func clearFailures() throws {
        guard failuresFolder.mayExist else { return }
        try InputFiles(inputPaths()).checkRemoval(ofFolder: failuresFolder)
        try failuresFolder.removeIfPresent()
    }

    /// Writes the pictures of `latest` and a report on `results`, unless none of those failed.
    package func writeFailures(picturesOf latest: [GoldenResult], reportOn results: [GoldenResult]) throws {
        guard results.contains(where: \.status.isFailure) else { return }
        try makeFolder(failuresFolder)
        try AtomicFile.write(Array("*\n".utf8), to: failuresFolder.appending(".gitignore"))
        for result in latest {
            for (role, picture) in result.pictures {
                guard let file = path(of: role, in: result) else { continue }
                try makeFolder(file.parent)
                try AtomicFile.write(picture.png, to: file)
            }
        }
        try AtomicFile.write(Array(report(on: results).utf8), to: reportPath)
    }
}
