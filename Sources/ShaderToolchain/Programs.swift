import Support

/// `name` itself if it is a path, or else the first in `searchPath`, which has the form of `PATH`.
func locateProgram(_ name: String, in searchPath: String) -> String? {
    (name.contains("/") ? [name] : searchPath.split(separator: ":").map { "\($0)/\(name)" })
        .first { access($0, X_OK) == 0 }
}

func runOnGeneratedCode(_ program: String, _ arguments: [String]) throws {
    let result = try Subprocess.run(program, arguments)
    guard result.status != 0 else { return }
    let output = result.errors.split(separator: "\n").prefix(12).joined(separator: "\n")
    throw Diagnostic("\(program) failed on the generated code with status \(result.status):\n\(output)")
}
