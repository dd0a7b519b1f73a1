import StitchFXHost
import Support

/// Streams frames to ffmpeg, which starts at the first of them.
package final class VideoWriter: ClipWriter {
    private let path, draft: String
    private let format: VideoFormat
    private let rate: FrameRate
    private let janitor: Janitor
    private var encoder: FFmpeg?
    private var laterPasses: [[String]] = []
    /// One at a time keeps them in order, and lets the next be drawn meanwhile.
    private var sender = BoundedQueue(width: 1)

    private var task: String { "write '\(path)'" }

    package init(path: String, format: VideoFormat, rate: FrameRate, janitor: Janitor) throws {
        try Destination.check(path)
        draft = try janitor.makeDraftFolder(beside: path) + "/clip"
        (self.path, self.format, self.rate, self.janitor) = (path, format, rate, janitor)
    }

    package func append(_ picture: Picture) throws {
        let encoder = try encoder ?? start(with: picture)
        self.encoder = encoder
        try sender.add { [task] in
            var packed: [UInt8] = []
            packed.reserveCapacity(4 * picture.width * picture.height)
            picture.withUnsafeBytes { rows in
                for y in 0..<picture.height {
                    packed += UnsafeRawBufferPointer(rebasing: rows[(y * picture.stride)...].prefix(4 * picture.width))
                }
            }
            guard packed.withUnsafeBytes({ writeAll($0, to: encoder.stream) }) else { throw encoder.failure(to: task) }
        }
    }

    package func finish() throws {
        try sender.drain()
        try encoder?.finish(task)
        for pass in laterPasses { try FFmpeg(pass, joining: STDIN_FILENO, janitor: janitor).finish(task) }
        try janitor.uninterrupted { try Destination.fill(path, fromDraft: draft) }
    }

    private func start(with picture: Picture) throws -> FFmpeg {
        let passes = format.passes(to: draft, width: picture.width, height: picture.height)
        laterPasses = Array(passes.dropFirst())
        let input =
            ["-f", "rawvideo", "-pixel_format", "rgba", "-video_size", "\(picture.width)x\(picture.height)"]
            + ["-framerate", "\(rate)", "-i", "pipe:0"]
        return try FFmpeg(input + passes[0], joining: STDIN_FILENO, janitor: janitor)
    }
}
