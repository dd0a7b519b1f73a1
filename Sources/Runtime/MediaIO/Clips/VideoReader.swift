import StitchFXHost
import Support

/// A decoder that gives a video's picture for each of a clip's frames, in sRGB. It repeats the first picture before the
/// video starts, and the last after it ends.
package final class VideoReader {
    /// How pictures are matched with frames.
    package enum Matching {
        /// A frame has the picture that a player shows at its time.
        case byTime
        /// Each picture has a frame of its own, at a rate that `VideoTiming` chose.
        case everyPicture
    }

    /// Seconds by which the video may run past the duration in its header.
    private static let longestOverrun = 600.0

    private let video: Video
    private let decoder: FFmpeg
    private let colors: VideoColorConversion?
    /// The buffer that `colors` converts from.
    private var planes: [UInt16] = []
    private let yuv: YUV420?
    private var yuvPlanes: [UInt8] = []

    private var task: String { "read '\(video.path)'" }

    /// Frame 0 is `start` seconds into the video.
    package init(
        _ video: Video, start: Double, rate: FrameRate, matching: Matching, frames: Range<Int>, cleanup: CleanupScope
    ) throws {
        let stream = video.stream
        let colors = try VideoColorConversion(
            primaries: stream.colorPrimaries, transfer: stream.colorTransfer, hasAlpha: stream.hasAlpha)
        let latest = (video.duration ?? .infinity) + Self.longestOverrun
        let start = max(min(start, latest), -rate.time(ofFrame: frames.upperBound))
        let yuv = colors == nil && video.geometry.isAsStored ? stream.plainYUV : nil
        let pixelFormat = colors?.pixelFormat ?? (yuv == nil ? "rgba" : "yuv420p")
        let scaleOptions =
            ["flags=bicubic+accurate_rnd+full_chroma_int+bitexact"]
            + (stream.assumedMatrix.flatMap { yuv == nil ? ["in_color_matrix=\($0)"] : nil } ?? [])
        // Only `trim` depends on which frames are wanted, so a frame is the same in any shard.
        let timing = [
            "tpad=stop=-1:stop_mode=clone", "settb=AVTB",
            "setpts='\(Self.frameExpression(of: video, start: start, rate: rate, matching: matching))/(\(rate))/TB'",
            "fps=\(rate):start_time=0", "trim=start_frame=\(frames.lowerBound)", "setpts=N",
        ]
        let filters = timing + video.geometry.filters(to: pixelFormat, scaleOptions: scaleOptions)
        let options =
            ["-xerror", "-flags", "+bitexact"] + video.geometry.options
            + (stream.alphaDecoder.map { ["-c:v", $0] } ?? [])
        let output =
            ["-map", "0:\(stream.index)", "-vf", filters.joined(separator: ","), "-r", "\(rate)"]
            + ["-frames:v", "\(frames.count)", "-pix_fmt", pixelFormat, "-f", "rawvideo", "pipe:1"]
        self.video = video
        self.colors = colors
        self.yuv = yuv
        let input = try video.input(seekingTo: video.pictureSeekTime(before: start))
        decoder = try FFmpeg(options + input + output, connecting: .output, cleanup: cleanup)
        if yuv != nil {
            yuvPlanes = [UInt8](repeating: 0, count: YUV420.byteCount(width: video.width, height: video.height))
        }
        if let colors { planes = [UInt16](repeating: 0, count: colors.planeCount * video.width * video.height) }
    }

    package func next() throws -> Picture {
        if let yuv {
            try yuvPlanes.withUnsafeMutableBytes(fill)
            return try yuv.picture(width: video.width, height: video.height, planes: yuvPlanes)
        }
        guard let colors else { return try Picture(width: video.width, height: video.height, straightRows: fill) }
        try planes.withUnsafeMutableBytes(fill)
        return try colors.picture(width: video.width, height: video.height, planes: planes)
    }

    /// Call after the last frame. Returns ffmpeg's warning, if it recovered from damage in the file.
    package func finish() throws -> String? { try decoder.finish(task) }

    /// An ffmpeg expression for the first frame in which a picture may appear.
    private static func frameExpression(of video: Video, start: Double, rate: FrameRate, matching: Matching) -> String {
        // Without timestamps, ffmpeg counts a decoder's delay into the times.
        let firstTime = ProbeReport.seconds(video.stream.startTime) ?? video.origin
        let fileTime = video.hasTimestamps ? "T" : "T-STARTT+(\(firstTime))"
        let time = "(\(fileTime)-(\(video.origin + start)))"
        switch matching {
        case .byTime: return "max(0,ceil((\(time)-\(video.timeRounding))*\(rate)))"
        case .everyPicture: return VideoTiming.frameExpression(time: time, rate: rate, rounding: video.timeRounding)
        }
    }

    private func fill(_ bytes: UnsafeMutableRawBufferPointer) throws {
        guard (try? decoder.stream.fill(bytes)) == bytes.count else { throw decoder.failure(to: task) }
    }
}

extension ProbeReport.Stream {
    /// The decoder to ask for if the stream has alpha, since ffmpeg's built-in WebM decoders drop it.
    fileprivate var alphaDecoder: String? {
        tag("alpha_mode") == "1" ? ["vp8": "libvpx", "vp9": "libvpx-vp9"][codecName] : nil
    }

    fileprivate var hasAlpha: Bool {
        let formats = ["yuva", "ayuv", "gbrap", "rgba", "bgra", "argb", "abgr", "ya", "pal"]
        return alphaDecoder != nil || formats.contains { pixFmt?.hasPrefix($0) == true }
    }

    /// Nil unless its frames are what `YUV420` converts.
    fileprivate var plainYUV: YUV420? {
        guard pixFmt == "yuv420p", !hasAlpha, colorRange != "pc",
            [nil, "left", "unspecified"].contains(chromaLocation),
            [width, height].allSatisfy({ $0?.isMultiple(of: 2) == true })
        else { return nil }
        let matrices: [String?: YUV420] = ["bt709": .bt709, "smpte170m": .bt601, "bt470bg": .bt601, nil: .bt601]
        return matrices[colorSpace ?? assumedMatrix]
    }

    /// The YUV matrix that players assume when the file names none. ffmpeg would assume BT.601.
    fileprivate var assumedMatrix: String? {
        guard colorSpace == nil else { return nil }
        if colorPrimaries == "bt2020" { return "bt2020" }
        let isHighDefinition = (width ?? 0) >= 1280 || (height ?? 0) > 576
        return isHighDefinition ? "bt709" : nil
    }
}
