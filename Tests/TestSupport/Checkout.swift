import Support

/// Where the tests find the project's files, and what SwiftPM has built from them.
package enum Checkout {
    private static let root = URL(filePath: "../..", relativeTo: URL(filePath: #filePath)).standardizedFileURL

    /// The folder of the tests themselves, the programs and the modules.
    package static let products = URL(filePath: "/proc/self/exe").resolvingSymlinksInPath()
        .deletingLastPathComponent().path

    package static subscript(path: String) -> String { joining(root.path, path) }
}
