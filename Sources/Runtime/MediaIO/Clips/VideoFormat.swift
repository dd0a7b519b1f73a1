import StitchFXHost
import Support

/// An output video format, with the ffmpeg arguments that write it.
package enum VideoFormat: String, Sendable {
    case gif, mp4, webm, mov, webp
    /// Raw frames, for another ffmpeg to read.
    case nut

    /// A GIF counts in hundredths of a second, and browsers slow down a frame that lasts only one.
    package static let fastestGIF = FrameRate(perSecond: 50)

    /// The most pixels that a GIF has unless its size is given. A file grows with them, by about half a byte each in every frame.
    package static let usualGIFPixels = 100_000

    /// `-` is standard output.
    package init?(of path: FilePath) { self.init(rawValue: path.string == "-" ? "nut" : path.pathExtension) }

    /// Whether frames go to ffmpeg with straight alpha. If not, they go premultiplied, which is the picture over black.
    package var hasAlpha: Bool { self != .mp4 }
    package var hasSound: Bool { encoders.sound != nil }

    /// Throws, with the remedy, unless there is an ffmpeg that writes this format.
    package func requireEncoders(withSound: Bool) throws {
        let task = self == .nut ? "write a stream of frames" : "write .\(rawValue) files"
        let known = String(decoding: try FFmpeg.ask("ffmpeg", ["-encoders"], to: task).output, as: UTF8.self)
        let needed = [encoders.video, withSound ? encoders.sound : nil].compactMap(\.self)
        if let missing = needed.first(where: { !known.split(separator: " ").contains($0[...]) }) {
            throw Diagnostic("this ffmpeg cannot \(task): install one that has the \(missing) encoder")
        }
    }

    var kind: OutputKind {
        switch self {
        case .gif: return OutputKind("a GIF", header: { $0.starts(with: "GIF8".utf8) })
        case .webp: return StillFormat.webP.kind
        case .nut: return OutputKind("a NUT stream", header: { $0.starts(with: "nut/".utf8) })
        case .mov: return OutputKind("a QuickTime movie", header: { $0.dropFirst(4).starts(with: "ftypqt".utf8) })
        case .webm:
            return OutputKind(
                "a WebM", header: { $0.starts(with: [0x1a, 0x45]) && $0.prefix(64).contains("webm".utf8) })
        case .mp4:
            // QuickTime, HEIC and M4A files start the same way, with other brands.
            let brands = ["iso", "mp4", "avc", "M4V", "dash"].map { "ftyp" + $0 }
            return OutputKind(
                "an MP4", header: { start in brands.contains { start.dropFirst(4).starts(with: $0.utf8) } })
        }
    }

    private var encoders: (video: String, sound: String?) {
        switch self {
        case .gif: ("gif", nil)
        case .mp4: ("libx264", "aac")
        case .webm: ("libvpx-vp9", "libopus")
        case .mov: ("prores_ks", "aac")
        case .webp: ("libwebp_anim", nil)
        case .nut: ("rawvideo", "pcm_f32le")
        }
    }

    /// The bytes of a frame, as ffmpeg is given it.
    func bytes(of picture: Picture) -> [UInt8] {
        self == .mp4 ? YUV420.bt709.planes(of: picture) : picture.straightBytes()
    }

    /// The arguments that describe frames like `picture`.
    func input(like picture: Picture) throws -> [String] {
        if self == .webp { try picture.requireWebPSize() }
        // H.264 needs even sides.
        let size = [picture.width, picture.height].map { self == .mp4 ? $0 + $0 % 2 : $0 }
        return [
            "-f", "rawvideo", "-pixel_format", self == .mp4 ? "yuv420p" : "rgba", "-video_size",
            "\(size[0])x\(size[1])",
        ]
    }

    /// The arguments of each run of ffmpeg that makes `file`, or with none writes to standard output. The first run's follow those of its input, the frames.
    func passes(to file: FilePath?, sound: Sound?) -> [[String]] {
        let target = file.map(FFmpeg.argument) ?? "pipe:1"
        let output = ["-c:v", encoders.video, "-fflags", "+bitexact", "-f", rawValue, target]
        var soundTracks: [String] = []
        if let sound, let encoder = encoders.sound { soundTracks = sound.input + sound.output + ["-c:a", encoder] }
        switch self {
        case .mp4:
            return [soundTracks + ["-vf", Self.tags, "-crf", "17", "-movflags", "+faststart"] + output]
        case .nut: return [soundTracks + output]
        case .mov: return [soundTracks + Self.yuv("yuva444p10le") + ["-profile:v", "4444", "-qscale:v", "4"] + output]
        case .webp: return [["-pix_fmt", "bgra", "-quality", "\(StillFormat.quality)", "-loop", "0"] + output]
        case .webm:
            let quality = ["-crf", "24", "-b:v", "0", "-cpu-used", "4", "-row-mt", "1"]
            return [soundTracks + Self.yuv("yuva420p") + quality + output]
        case .gif:
            // The palette depends on every frame. Two passes keep the frames on disk meanwhile; one would keep them in
            // memory.
            let frames = target + ".0"
            let palette = target + ".1"
            let lossless = ["-c:v", "ffvhuff", "-f", "nut"]
            // An ordered dither is the same in every frame, so it neither shimmers nor enlarges the file.
            let dither = "paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle"
            return [
                ["-filter_complex", "format=bgra,split[frames][all];[all]palettegen[palette]"]
                    + ["-map", "[frames]"] + lossless + [frames, "-map", "[palette]"] + lossless + [palette],
                ["-f", "nut", "-i", frames, "-f", "nut", "-i", palette, "-filter_complex", dither] + output,
            ]
        }
    }

    private static let tags = "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1"

    /// Converts with the matrix and the range that the file is then tagged with. Left alone, ffmpeg does neither.
    private static func yuv(_ pixelFormat: String) -> [String] {
        let convert = "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd,format=\(pixelFormat)"

        return ["-vf", ["format=gbrap", convert, tags].joined(separator: ",")]
    }
}
