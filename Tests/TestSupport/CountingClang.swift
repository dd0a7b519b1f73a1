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
        return String(decoding: (try? readFile(at: log)) ?? [], as: UTF8.self).split(separator: "\n").map(String.init)
    }
}

extension ScratchFolder {
    /// Has another process write it: a child that some other test starts could inherit our descriptor for a moment, and
    /// a file that is open for writing cannot be run.
    package func writeProgram(_ name: String, _ script: String) throws -> String {
        _ = try Subprocess.run("install", [try write(name + ".text", script), self[name]])
        return self[name]
    }
}
