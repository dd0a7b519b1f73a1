/// Reads a file or a pipe to its end. `checkStart` sees its first 64 KiB, and can refuse it before the rest is read.
package func readFile(at path: String, checkStart: ([UInt8]) throws -> Void = { _ in }) throws -> [UInt8] {
    guard let file = fopen(path, "rbe") else { throw Diagnostic(cannot: "read", path) }
    defer { fclose(file) }
    func nextChunk() throws -> [UInt8] {
        try [UInt8](unsafeUninitializedCapacity: 1 << 16) { buffer, count in
            count = fread(buffer.baseAddress!, 1, 1 << 16, file)
            guard ferror(file) == 0 else { throw Diagnostic(cannot: "read", path) }
        }
    }
    var bytes = try nextChunk()
    try checkStart(bytes)
    while feof(file) == 0 { bytes += try nextChunk() }
    return bytes
}

extension Diagnostic {
    /// Words a failed system call, as in "cannot read 'a.png': no such file or directory".
    package init(cannot verb: String, _ path: String, code: Int32 = errno) {
        let reason = code == EISDIR ? "it is a folder, not a file" : String(cString: strerror(code))
        self.init("cannot \(verb) '\(path)': \(reason.prefix(1).lowercased())\(reason.dropFirst())")
    }
}
