import Support

/// What a target's Metal files are compiled with, as Xcode's build settings would say it.
package struct CompilerSettings: Hashable, Sendable, Codable {
    package var includeFolders: [FilePath]
    /// Each is `NAME` or `NAME=VALUE`.
    package var macros: [String]
    /// Nil leaves it to the deployment target.
    package var chosenVersion: MetalVersion?
    /// The canonical paths of Metal files that are known not to be in the target, and so define nothing for it.
    package var outsiders: [FilePath] = []
    /// Whether they have all that a project and a configuration would add.
    package var isComplete = false
    /// The Metal files and headers that are read from an editor, and not from the disk.
    package var unsaved = UnsavedText()

    package init(includeFolders: [FilePath] = [], macros: [String] = []) {
        self.includeFolders = includeFolders
        self.macros = macros
    }

    package var version: MetalVersion { chosenVersion ?? .usual }

    /// The same, for files that no project or configuration has a say in.
    package var completed: CompilerSettings {
        var settings = self
        settings.isComplete = true
        return settings
    }

    /// Clang's. A folder called `-` or `=x` would mean something else to it.
    package var flags: [String] {
        includeFolders.map(\.string).map { ($0.hasPrefix("-") || $0.hasPrefix("=") ? "-I./" : "-I") + $0 }
            + ["-D__METAL_VERSION__=\(version.number)"] + macros.map { "-D" + $0 }
    }

    /// These with `others` added. Where the two disagree, these win.
    package func overriding(_ others: CompilerSettings) -> CompilerSettings {
        func name(_ macro: String) -> Substring { macro.prefix { $0 != "=" && $0 != "(" } }
        var all = self
        all.includeFolders = (includeFolders + others.includeFolders).uniqued(by: \.self)
        all.macros = others.macros.filter { !macros.map(name).contains(name($0)) } + macros
        all.chosenVersion = chosenVersion ?? others.chosenVersion
        return all
    }

    package static func isMacro(_ text: String) -> Bool {
        text.wholeMatch(of: /[A-Za-z_]\w*(\([\w, .]*\))?(=.*)?/) != nil
    }
}
