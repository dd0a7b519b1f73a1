import Support

/// A stand-in for clang that notes each call and passes it on to the real one.
package struct CountingClang {
    package let path: String
    private let log: String

    /// `afterParsing` is shell that runs each time that clang has dumped a syntax tree.
    package init(in folder: ScratchFolder, afterParsing: String = ":") throws {
        log = folder["clang.log"]
        let script = """
            #!/bin/sh
            echo "$*" >> '\(log)'
            '\(try TestToolchain.toolchain().clangPath)' "$@" || exit
            case "$*" in *ast-dump*) \(afterParsing) ;; esac

            """
        path = try folder.writeProgram("counting-clang", script)
    }

    /// The arguments of each call since this was last asked.
    package func takeCalls() -> [String] {
        defer { unlink(log) }
        return textIfAny(at: log).split(separator: "\n").map(String.init)
    }
}
