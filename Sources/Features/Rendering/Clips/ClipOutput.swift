import MediaIO
import StitchFXHost
import Support

/// The file or files that a clip is written to.
package struct ClipOutput {
    let path: FilePath
    /// Nil for a PNG sequence.
    let format: VideoFormat?
    let background: Picture.Pixel?
    var inputs: InputFiles

    /// Whether it stores straight alpha, which clamps colour to alpha.
    var hasAlpha: Bool { format?.hasAlpha ?? true }

    /// Nil if the user asks for a still.
    package init?(_ path: FilePath, background: Picture.Pixel?, options: RenderOptions, clip: ClipOptions) throws {
        self.path = path
        self.background = background
        format = VideoFormat(of: path)
        let isFolder = path.name.isEmpty || path.isFolder
        let splitsVideo = options.input.path.map(Video.isNamed) == true && (isFolder || SequenceName.isPattern(path))
        // These two may hold a still as well.
        let followsVideo = format == .webp && options.input.path.map(Video.isNamed) == true && options.view.time == nil
        let isAlwaysClip = format != nil && format != .webp && path.string != "-"
        guard isAlwaysClip || followsVideo || splitsVideo || !clip.isEmpty else { return nil }
        inputs = InputFiles(options.inputPaths)
        guard path.string != "-" || !FileDescriptor.standardOutput.isTerminal else {
            throw UsageError("standard output is a terminal; pipe the clip into 'ffmpeg -i - OUT', or give -o a file")
        }
        guard format != nil || isFolder || ["png", ""].contains(path.pathExtension) else {
            throw UsageError(
                "cannot write '\(path)': end a clip's name in .png, .gif, .webp, .mp4, .mov or .webm, or a folder's in /"
            )
        }
        guard format == nil || clip.shard == nil else {
            throw UsageError("--shard splits a PNG sequence, not '\(path)'; write one with -o frames/, and encode that")
        }
    }

    func writer(for timeline: Timeline, sound: Sound?, threadCount: Int, cleanup: CleanupScope, warn: DiagnosticHandler)
        throws -> any ClipWriter
    {
        if let format {
            let video = try VideoWriter(
                path: path, format: format, rate: timeline.rate, sound: sound, inputs: inputs, cleanup: cleanup)
            return format == .gif ? GIFWriter(video) : video
        }
        let name = try UsageError.wrapping { try SequenceName(path, frameCount: timeline.frameCount) }
        if name[timeline.frameCount].exists {
            warn(
                Diagnostic(
                    "'\(name[timeline.frameCount])' is left from a longer clip, and will seem part of this one",
                    severity: .warning))
        }
        return try SequenceWriter(
            name, frames: timeline.frames, inputs: inputs, threadCount: threadCount, cleanup: cleanup)
    }
}
