/// A file that travels inside the binary. The EmbedFiles plugin gives a target the list `embeddedFiles`.
package struct EmbeddedFile: Sendable {
    /// Relative to the target's folder.
    package let path: String
    private let base64: String

    package init(path: String, base64: String) {
        self.path = path
        self.base64 = base64
    }

    package var contents: Data { Data(base64Encoded: base64)! }
}
