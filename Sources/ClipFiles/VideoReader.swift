import StitchFXHost
import Support

/// Streams the picture that a video shows at each of a clip's frames. Before its start that is its first picture, and
/// past its end its last.
package final class VideoReader {
    private let video: Video
    private let decoder: FFmpeg

    private var task: String { "read '\(video.path)'" }

    /// Frame 0 is `start` seconds into the video.
    package init(_ video: Video, start: Double, rate: FrameRate, frames: Range<Int>, janitor: Janitor) throws {
        // Only `trim` depends on which frames are wanted, so a frame is the same in any shard.
        let start = max(min(start, (video.duration ?? .infinity) + 1), -rate.time(ofFrame: frames.upperBound))
        let seek = video.isSeekable ? Int(max(0, min(start, video.duration ?? 0, 1e9) - 2)) : 0
        let matrix = video.assumedMatrix.map { ":in_color_matrix=\($0)" } ?? ""
        let filters = [
            "tpad=stop=-1:stop_mode=clone", "settb=AVTB",
            "setpts=PTS-(\(start - Double(seek) + video.timeRounding))/TB",
            "fps=\(rate):start_time=0:round=up", "trim=start_frame=\(frames.lowerBound)", "setpts=N",
            "scale=\(video.width):\(video.height):flags=bicubic+accurate_rnd+full_chroma_int+bitexact\(matrix)",
        ]
        let input = ["-xerror", "-flags", "+bitexact"] + (seek > 0 ? ["-noaccurate_seek", "-ss", "\(seek)"] : [])
        let output = ["-r", "\(rate)", "-frames:v", "\(frames.count)", "-pix_fmt", "rgba", "-f", "rawvideo", "pipe:1"]
        self.video = video
        decoder = try FFmpeg(
            input + video.input + ["-map", "0:V:0", "-vf", filters.joined(separator: ",")] + output,
            joining: STDOUT_FILENO, janitor: janitor)
    }

    package func next() throws -> Picture {
        var picture = try Picture(uninitializedWidth: video.width, height: video.height)
        let stride = picture.stride
        try picture.withUnsafeMutableBytes { rows in
            for y in 0..<video.height {
                let row = rows.baseAddress!.assumingMemoryBound(to: UInt8.self) + y * stride
                try fill(row, count: 4 * video.width)
                Self.premultiply(row, width: video.width)
            }
        }
        return picture
    }

    /// Call it after the last frame. Returns what ffmpeg found wrong with the file but could get past.
    package func finish() throws -> String? { try decoder.finish(task) }

    private func fill(_ bytes: UnsafeMutablePointer<UInt8>, count: Int) throws {
        var filled = 0
        while filled < count {
            let more = read(decoder.stream, bytes + filled, count - filled)
            guard more > 0 || (more < 0 && errno == EINTR) else { throw decoder.failure(to: task) }
            filled += max(more, 0)
        }
    }

    /// ffmpeg's filter for this can leave a colour above its alpha.
    private static func premultiply(_ row: UnsafeMutablePointer<UInt8>, width: Int) {
        for x in 0..<width where row[4 * x + 3] != 255 {
            let pixel = row + 4 * x
            for channel in 0..<3 { pixel[channel] = UInt8((Int(pixel[channel]) * Int(pixel[3]) + 127) / 255) }
        }
    }
}
