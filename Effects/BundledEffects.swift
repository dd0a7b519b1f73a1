import Support

/// The shaders, catalogs and subjects that the command carries.
package enum BundledEffects {
    /// `Native` holds examples to copy, which would need a C or Swift compiler to be listed.
    package static var files: [EmbeddedFile] { embeddedFiles.filter { !$0.path.hasPrefix("Native/") } }
}
