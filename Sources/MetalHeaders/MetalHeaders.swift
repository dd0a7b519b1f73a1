import Support

/// Our Metal library's headers, carried in the binary. The front end cannot carry them itself: the build plugin's tool
/// imports it, and SwiftPM builds such tools without running any plugin.
package enum MetalHeaders {
    package static var files: [EmbeddedFile] { embeddedFiles }
}
