import MediaIO
import StitchFXHost
import Support

/// The file that a still is written to.
package struct StillOutput {
    /// As the user gave it. `-` is standard output.
    private let name: FilePath
    private let format: StillFormat
    private let background: Picture.Pixel?
    private let warn: DiagnosticHandler

    private var path: FilePath { name.string == "-" ? "/dev/fd/1" : name }

    package init(
        _ name: FilePath, background: Picture.Pixel?, options: RenderOptions, warn: @escaping DiagnosticHandler
    ) throws {
        guard let format = name.isFolder ? .png : StillFormat(of: name.normalized) else {
            throw UsageError("cannot write '\(name)': end a picture's name in .png, .jpg or .webp")
        }
        self.name = name
        self.format = format
        self.background = background
        self.warn = warn
        try InputFiles(options.inputPaths).checkOutput(path, kind: format.kind)
    }

    package func write(_ picture: Picture, of job: RenderJob, cleanup: CleanupScope) throws {
        try InputFiles(job.namedPictures).checkOutput(path, kind: format.kind)
        let picture = try background.map(picture.composited) ?? picture

        // A pipe gets no temporary file, and may wait on its reader for ever.
        let isStream = path.exists && !path.isRegularFile
        let write = { try format.write(picture, to: path) }
        try isStream ? write() : cleanup.uninterrupted(write)
        if format.hasAlpha { picture.clampWarning(for: name).map(warn) }
    }
}
