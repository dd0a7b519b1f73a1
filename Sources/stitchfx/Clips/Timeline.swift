import ClipFiles

/// When a clip's frames fall, and which of them this run draws.
struct Timeline {
    static let defaultRate = 30
    /// A whole number of the hundredths that a GIF counts in.
    static let defaultGIFRate = 25
    static let mostFrames = 1_000_000
    static let still = Timeline(rate: FrameRate(perSecond: defaultRate), frameCount: 1, frames: 0..<1)

    let rate: FrameRate
    /// Of the whole clip.
    let frameCount: Int
    let frames: Range<Int>

    /// Seconds from the first frame to the last.
    var lastTime: Double { rate.time(ofFrame: frameCount - 1) }
}

extension Timeline {
    /// A video, or a scene's `length`, supplies what the flags leave out.
    init(_ call: Invocation, video: Video?, length: Double?, format: VideoFormat?) throws {
        rate = try Self.rate(call, video: video, format: format)
        let count = try max(1, (Self.duration(call, video: video, length: length) * rate.perSecond).rounded())
        guard count <= Double(Self.mostFrames) else {
            throw WrongCall("a clip has at most \(Self.mostFrames) frames; lower --duration or --fps")
        }
        frameCount = Int(count)
        let shard = try call.value(.shard, expected: "I/N with I from 1 to N, such as 2/8") { text -> (Int, Int)? in
            let terms = Numbers.items(in: text, separators: "/").map { Int32($0) ?? 0 }.map(Int.init)
            return terms.count == 2 && terms[0] >= 1 && terms[0] <= terms[1] ? (terms[0], terms[1]) : nil
        }
        let (place, shards) = shard ?? (1, 1)
        frames = (place - 1) * frameCount / shards..<place * frameCount / shards
    }

    private static func rate(_ call: Invocation, video: Video?, format: VideoFormat?) throws -> FrameRate {
        let limits = "from \(FrameRate.limits.lowerBound) to \(Int(FrameRate.limits.upperBound))"
        let given = try call.value(.fps, expected: "a rate \(limits), such as 30 or 30000/1001", FrameRate.init)
        let rate = given ?? video?.rate ?? FrameRate(perSecond: format == .gif ? defaultGIFRate : defaultRate)
        let fastest = VideoFormat.fastestGIF
        guard format == .gif, rate.perSecond > fastest.perSecond else { return rate }
        guard given == nil else {
            throw WrongCall("a GIF plays at most \(Int(fastest.perSecond)) frames a second; lower --fps, or write .mp4")
        }
        return fastest
    }

    private static func duration(_ call: Invocation, video: Video?, length: Double?) throws -> Double {
        let given = try call.value(.duration, expected: "a number of seconds above 0") { text in
            Double(text).flatMap { $0 > 0 ? $0 : nil }
        }
        if let known = given ?? length { return known }
        guard let video, let end = video.duration else {
            let reason = video.map { "'\($0.path)' does not say how long it is" } ?? "a clip needs a length"
            throw WrongCall("--duration is missing; \(reason)")
        }
        let start = Double(try FrameFlags(call, isClip: true).time)
        guard start < end else {
            throw WrongCall("--time is past the end of '\(video.path)', which lasts \(Numbers.text([Float(end)])) s")
        }
        return end - start
    }
}
