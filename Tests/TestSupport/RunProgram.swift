import Support

/// Runs a program that must succeed, and returns what it printed.
@discardableResult
package func runProgram(_ program: String, _ arguments: [String]) throws -> [UInt8] {
    let result = try Subprocess.run(program, arguments)
    guard result.status == 0 else { throw Diagnostic("\(program) ended with \(result.status)\n\(result.errors)") }
    return result.output
}
