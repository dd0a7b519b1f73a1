import Support

/// What effects in C and Swift are compiled against. `Swift` holds links to the sources of StitchFXEffect.
package enum NativeKit {
    package static var files: [EmbeddedFile] { embeddedFiles }
}
