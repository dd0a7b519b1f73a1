import StitchFXHost
import Support

/// Streams frames to ffmpeg, which starts at the first of them.
package final class VideoWriter: ClipWriter {
    private let path: FilePath
    /// Nil for standard output.
    private let temporary: FilePath?
    private let format: VideoFormat
    private let rate: FrameRate
    private let sound: Sound?
    private let cleanup: CleanupScope
    private var encoder: FFmpeg?
    private var laterPasses: [[String]] = []
    /// One at a time keeps them in order, and lets the next be drawn meanwhile.
    private var sender = BoundedQueue(width: 1)

    private var task: String { temporary == nil ? "write to standard output" : "write '\(path)'" }

    package init(
        path: FilePath, format: VideoFormat, rate: FrameRate, sound: Sound?, inputs: InputFiles, cleanup: CleanupScope
    ) throws {
        let isStream = path.string == "-"
        if !isStream { try Destination.check(path, kind: format.kind, inputs: inputs) }
        temporary = isStream ? nil : try cleanup.makeTemporaryFolder(beside: path).appending("clip")
        self.path = path
        self.format = format
        self.rate = rate
        self.sound = sound
        self.cleanup = cleanup
    }

    package func append(_ picture: Picture) throws {
        let encoder = try encoder ?? start(with: picture)
        self.encoder = encoder
        try sender.add { [task, format] in

            guard (try? encoder.stream.write(format.bytes(of: picture))) != nil else { throw encoder.failure(to: task) }
        }
    }

    package func finish() throws {
        try sender.drain()
        try encoder?.finish(task)
        for pass in laterPasses { try FFmpeg(pass, connecting: .input, cleanup: cleanup).finish(task) }
        if let temporary { try cleanup.uninterrupted { try Destination.fill(path, from: temporary) } }
    }

    private func start(with picture: Picture) throws -> FFmpeg {
        let passes = format.passes(to: temporary, sound: sound)
        laterPasses = Array(passes.dropFirst())
        let input =
            try format.input(like: picture)
            + ["-framerate", "\(rate)", "-i", "pipe:0"]
        return try FFmpeg(input + passes[0], connecting: .input, cleanup: cleanup)
    }
}
