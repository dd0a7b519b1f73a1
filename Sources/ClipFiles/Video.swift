import StitchFXHost
import Support

/// What ffprobe says of a video file.
package struct Video: Sendable {
    private static let extensions = ["mp4", "m4v", "mov", "webm", "mkv", "avi", "gif"]
    /// A playlist under a video's name would have ffmpeg open whatever it lists.
    private static let restrictions = ["-protocol_whitelist", "file", "-format_whitelist", "mov,matroska,avi,gif"]

    package let path: String
    /// As a player shows it: turned upright, with square pixels.
    package let width, height: Int
    package let rate: FrameRate?
    /// Seconds. A recording that was streamed to its file may not say.
    package let duration: Double?
    package let isHighDynamicRange: Bool
    /// Whether ffmpeg can start at a keyframe and still know the time.
    let isSeekable: Bool
    /// Seconds by which the file may have rounded a time, which must not make a picture late for its own frame.
    let timeRounding: Double
    /// The arguments that open it.
    let input: [String]
    /// The matrix to decode with, where the file names none.
    let assumedMatrix: String?

    package static func isNamed(by path: String) -> Bool {
        extensions.contains(URL(filePath: path).pathExtension.lowercased())
    }

    package init(path: String) throws {
        guard access(path, R_OK) == 0 else { throw Diagnostic(cannot: "read", path) }
        let file = Self.restrictions + ["-i", FFmpeg.argument(forFile: path)]
        let question = ["-of", "json", "-select_streams", "V:0", "-show_streams", "-show_format"]
        let answer = try FFmpeg.ask("ffprobe", question + file, to: "read '\(path)'")
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        guard answer.status == 0, let report = try? decoder.decode(Report.self, from: Data(answer.output)) else {
            let reason = FFmpeg.complaint(in: answer.errors).map { " (\($0))" } ?? ""
            throw Diagnostic("cannot read '\(path)': it is damaged, or is not a video\(reason)")
        }
        guard let stream = report.streams.first, stream.width > 0, stream.height > 0 else {
            throw Diagnostic("cannot read '\(path)': it has no picture")
        }
        self.path = path
        (width, height) = stream.shownSize
        try Picture.checkSize(width: width, height: height)
        rate = stream.rate
        duration = stream.seconds ?? report.format.duration.flatMap(Double.init)
        isHighDynamicRange = ["smpte2084", "arib-std-b67"].contains(stream.colorTransfer)
        isSeekable = !["gif", "avi"].contains(report.format.formatName)
        timeRounding = report.format.formatName == "gif" ? 0.0055 : 0.001
        input = (stream.alphaDecoder.map { ["-c:v", $0] } ?? []) + file
        // Players take an untagged picture of HD size as BT.709, where ffmpeg takes all as BT.601.
        assumedMatrix = stream.colorSpace == nil && (stream.width >= 1280 || stream.height > 576) ? "bt709" : nil
    }
}

private struct Report: Decodable {
    struct Format: Decodable {
        let formatName: String
        let duration: String?
    }

    let streams: [Stream]
    let format: Format
}

private struct Stream: Decodable {
    struct SideData: Decodable {
        let rotation: Double?
    }

    let width, height: Int
    let codecName, sampleAspectRatio, rFrameRate, avgFrameRate, duration, colorSpace, colorTransfer: String?
    let sideDataList: [SideData]?
    let tags: [String: String]?

    var shownSize: (Int, Int) {
        let aspect = Self.numbers(in: sampleAspectRatio)
        let stretch = aspect.count == 2 && aspect.allSatisfy { $0 > 0 } ? aspect[0] / aspect[1] : 1
        let shownWidth = Int((Double(width) * stretch).rounded())
        let degrees = sideDataList?.compactMap(\.rotation).first ?? 0
        return abs(degrees.remainder(dividingBy: 180)).rounded() == 90 ? (height, shownWidth) : (shownWidth, height)
    }

    /// The nominal rate, unless frames come so unevenly that it is only their common measure.
    var rate: FrameRate? {
        let (nominal, average) = (rFrameRate.flatMap(FrameRate.init), avgFrameRate.flatMap(FrameRate.init))
        guard let nominal, let average else { return nominal ?? average }
        return abs(nominal.perSecond / average.perSecond - 1) < 0.1 ? nominal : average
    }

    /// The picture's own length: the sound may run longer. Matroska keeps it in a tag, as hours:minutes:seconds.
    var seconds: Double? {
        let parts = Self.numbers(in: duration ?? tag("duration"))
        return parts.isEmpty ? nil : parts.reduce(0) { $0 * 60 + $1 }
    }

    /// ffmpeg's own decoders drop a WebM's alpha.
    var alphaDecoder: String? { tag("alpha_mode") == "1" ? ["vp8": "libvpx", "vp9": "libvpx-vp9"][codecName] : nil }

    private func tag(_ name: String) -> String? { tags?.first { $0.key.lowercased() == name }?.value }

    private static func numbers(in text: String?) -> [Double] {
        (text ?? "").split(separator: ":").compactMap { Double($0) }.filter(\.isFinite)
    }
}
