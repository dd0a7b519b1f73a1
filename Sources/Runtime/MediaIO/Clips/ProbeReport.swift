import Support

/// ffprobe's JSON report on a file. Times are the file's own timestamps, in seconds.
struct ProbeReport: Decodable, Sendable {
    /// The container.
    struct Format: Decodable {
        let formatName: String
        let startTime, duration: String?
    }

    /// The timing of one packet.
    struct Packet: Decodable {
        let streamIndex: Int
        let ptsTime, dtsTime, durationTime, flags: String?

        /// Whether an edit list cuts it out.
        var isDiscarded: Bool { flags?.contains("D") == true }
    }

    /// A stream's rotation or crop.
    struct SideData: Decodable {
        let displaymatrix: String?
        let cropLeft: Int?
    }

    /// One video, audio or other stream.
    struct Stream: Decodable {
        let index: Int
        let codecType, codecName, startTime, duration: String?
        let width, height, channels, hasBFrames: Int?
        let sampleAspectRatio, rFrameRate, avgFrameRate, pixFmt, sampleFmt: String?
        let colorSpace, colorTransfer, colorPrimaries, colorRange, chromaLocation: String?
        let sideDataList: [SideData]?
        let disposition: [String: Int]?
        let tags: [String: String]?

        /// False for cover art.
        var isVideo: Bool { codecType == "video" && disposition?["attached_pic"] != 1 }
        var isSound: Bool { codecType == "audio" }
        var nominalRate: FrameRate? { rFrameRate.flatMap(FrameRate.init) }
        var averageRate: FrameRate? { avgFrameRate.flatMap(FrameRate.init) }

        /// When it ends, if the header says. Matroska keeps that in a tag, as hours:minutes:seconds.
        var end: Double? {
            if let length = ProbeReport.seconds(duration) { return (ProbeReport.seconds(startTime) ?? 0) + length }
            let parts = ProbeReport.numbers(in: tag("duration"))
            return parts.isEmpty ? nil : parts.reduce(0) { $0 * 60 + $1 }
        }

        func tag(_ name: String) -> String? { tags?.first { $0.key.lowercased() == name }?.value }
    }

    /// Limits ffmpeg to local video files. Otherwise a playlist with a video's extension could make it open anything.
    private static let restrictions = ["-protocol_whitelist", "file", "-format_whitelist", "mov,matroska,avi,gif"]

    let streams: [Stream]
    let format: Format
    let packets: [Packet]?

    /// Runs ffprobe. With `interval`, in the syntax of `-read_intervals`, it also lists those packets.
    init(path: FilePath, interval: String?) throws {
        let fields = "packet=stream_index,pts_time,dts_time,duration_time,flags"
        let options =
            ["-of", "json=compact=1", "-show_streams", "-show_format"]
            + (interval.map { ["-show_entries", fields, "-read_intervals", $0] } ?? [])
        let result = try FFmpeg.ask("ffprobe", options + Self.arguments(opening: path), to: "read '\(path)'")
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        guard result.status == 0, let probe = try? decoder.decode(ProbeReport.self, from: Data(result.output)) else {
            let reason = FFmpeg.complaint(in: result.errors).map { " (\($0))" } ?? ""
            throw Diagnostic("cannot read '\(path)': it is damaged, or is not a video\(reason)")
        }
        self = probe
    }

    /// The arguments with which ffmpeg or ffprobe opens a video.
    static func arguments(opening path: FilePath) -> [String] { restrictions + ["-i", FFmpeg.argument(forFile: path)] }

    static func seconds(_ text: String?) -> Double? { numbers(in: text).first }

    /// The numbers between colons.
    static func numbers(in text: String?) -> [Double] {
        (text ?? "").split(separator: ":").compactMap { Double($0) }.filter(\.isFinite)
    }
}
