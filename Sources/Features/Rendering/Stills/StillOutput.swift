import MediaIO
import StitchFXHost
import Support

/// The PNG file that a still is written to.
package struct StillOutput {
    /// As the user gave it. `-` is standard output.
    private let name: FilePath
    private let background: Picture.Pixel?
    private let warn: DiagnosticHandler

    private var path: FilePath { name.string == "-" ? "/dev/fd/1" : name }

    package init(
        _ name: FilePath, background: Picture.Pixel?, options: RenderOptions, warn: @escaping DiagnosticHandler
    ) throws {
        self.name = name
        self.background = background
        self.warn = warn
        guard ["png", ""].contains(path.normalized.pathExtension) || path.isFolder else {
            throw UsageError("cannot write '\(path)': pictures are written as PNG, so end the name in .png")
        }
        try InputFiles(options.inputPaths).checkOutput(path, kind: .png)
    }

    package func write(_ picture: Picture, of job: RenderJob, cleanup: CleanupScope) throws {
        try InputFiles(job.namedPictures).checkOutput(path, kind: .png)
        let picture = try background.map(picture.composited) ?? picture
        let bytes = try picture.pngBytes()
        // A pipe gets no temporary file, and may wait on its reader for ever.
        let isStream = path.exists && !path.isRegularFile
        let write = { try AtomicFile.write(bytes, to: path) }
        try isStream ? write() : cleanup.uninterrupted(write)
        picture.clampWarning(for: name).map(warn)
    }
}
