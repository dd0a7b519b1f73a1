import EffectModel
import Support

/// Gives a project what its files declare. It is called from several threads at once.
package protocol DeclarationReader: Sendable {
    func declarations(in file: FilePath, settings: CompilerSettings) throws -> Declarations

    /// Throws what would stop every one of `files`, such as a missing compiler, so that it is said once.
    func prepare(toRead files: [FilePath], settings: CompilerSettings) throws

    /// The strings in a plugin's data, among which are its effects' names. It may compile the plugin, but not load it.
    func strings(inPlugin file: FilePath) throws -> [String]
}

extension DeclarationReader {
    package func prepare(toRead files: [FilePath], settings: CompilerSettings) {}
    package func strings(inPlugin file: FilePath) -> [String] { [] }
}
