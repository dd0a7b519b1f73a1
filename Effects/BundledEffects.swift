import Support

/// The shaders, catalogs and subjects that the command carries.
package enum BundledEffects {
    package static var files: [EmbeddedFile] { embeddedFiles }
}
