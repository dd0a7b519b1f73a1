import Support

/// What a target's Metal files are compiled with, as Xcode's build settings would say it.
package struct CompilerSettings: Hashable, Sendable, Codable {
    package var includeFolders: [FilePath]
    /// Each is `NAME` or `NAME=VALUE`.
    package var macros: [String]
    package var version = MetalVersion.usual
    /// The Metal files and headers that are read from an editor, and not from the disk.
    package var unsaved = UnsavedText()

    package init(includeFolders: [FilePath] = [], macros: [String] = []) {
        self.includeFolders = includeFolders
        self.macros = macros
    }

    /// Clang's. A folder called `-` or `=x` would mean something else to it.
    package var flags: [String] {
        includeFolders.map(\.string).map { ($0.hasPrefix("-") || $0.hasPrefix("=") ? "-I./" : "-I") + $0 }
            + ["-D__METAL_VERSION__=\(version.number)"] + macros.map { "-D" + $0 }
    }
}
