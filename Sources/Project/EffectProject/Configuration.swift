import EffectModel
import Support

/// A `.stitchfx.json`, which applies to its folder and below.
package struct Configuration: Sendable {
    package static let fileName = ".stitchfx.json"
    package static let keys = ["$schema", "version", "exclude", "severity", "include", "define", "metalVersion"]

    package let severities: [Finding.Code: Finding.Severity]
    let settings: CompilerSettings
    private let folder: FilePath
    private let exclusions: [String]

    package init(_ bytes: [UInt8], file: FilePath) throws {
        let root = try JSON5Reader.read(bytes, file: file)
        try root["version"]?.requireFirstVersion(of: "configurations")
        let fields = try Fields(of: root, keys: Self.keys)
        let folder = file.parent.canonical
        self.folder = folder
        exclusions = try (fields["exclude"]?.elements() ?? []).flatMap { node in
            let pattern = FilePath(try node.string().lowercased()).normalized.string
            return [pattern, pattern.replacing("**/", with: "")]
        }
        severities = Dictionary(uniqueKeysWithValues: try fields["severity"]?.members().map(Self.severity) ?? [])

        var settings = CompilerSettings()
        for node in try fields["include"]?.elements() ?? [] {
            let path = folder.resolving(try node.string())
            guard path.isFolder else { throw Diagnostic("'\(try node.string())' is not a folder", at: node.place) }
            settings.includeFolders.append(path.shortened)
        }
        for node in try fields["define"]?.elements() ?? [] {
            guard CompilerSettings.isMacro(try node.string()) else {
                throw Diagnostic("a macro is \"NAME\" or \"NAME=VALUE\", on one line", at: node.place)
            }
            settings.macros.append(try node.string())
        }
        settings.chosenVersion = try fields["metalVersion"]?.choice(called: "Metal version")
        self.settings = settings
    }

    /// A pattern that matches a folder excludes all that is in it.
    fileprivate func excludes(_ file: FilePath) -> Bool {
        guard !exclusions.isEmpty, let path = file.parent.canonical.appending(file.name).relative(to: folder) else {
            return false
        }
        return path.ancestors.contains { path in exclusions.contains { glob($0, matches: path.string.lowercased()) } }
    }

    private static func severity(_ member: JSON5Node.Member) throws -> (Finding.Code, Finding.Severity) {
        guard let code = Finding.Code(rawValue: member.key) else {
            throw Diagnostic(
                unknown: "finding", member.key, among: Finding.Code.allCases.map(\.rawValue), at: member.keyPlace)
        }
        guard code.canBeSilenced else {
            throw Diagnostic("'\(member.key)' is always an error; exclude the file instead", at: member.keyPlace)
        }
        return (code, try member.node.choice(called: "severity"))
    }
}

/// The configurations that apply to a project's files: for each, the nearest. Any thread may use it.
package final class ConfigurationSet: Sendable {
    private let byFolder = Locked<[FilePath: FilePath?]>([:])
    private let byLocation = Locked<[FilePath: Configuration]>([:])

    package init() {}

    /// Those that have been read.
    package var paths: [FilePath] { byLocation.value.keys.sorted() }

    /// Throws if it is damaged.
    package func applying(to file: FilePath) throws -> Configuration? {
        let location = byFolder.withLock { known in
            known.memoized(file.parent) {
                file.parent.canonical.ancestorsInRepository.map { $0.appending(Configuration.fileName) }
                    .first { $0.linkStamp != nil }
            }
        }
        guard let path = location?.shortened else { return nil }
        return try byLocation.withLock {
            try $0.memoized(path) { try Configuration(DefinitionFiles().read(path), file: path) }
        }
    }

    func excludes(_ file: FilePath) throws -> Bool { try applying(to: file)?.excludes(file) ?? false }
}
