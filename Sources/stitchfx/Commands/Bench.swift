import ClipFiles

extension Command {
    static let bench = Command(
        name: "bench", summary: "Time the drawing of effects, after warming them up", operand: .effects,
        optionalFlags: [.frames, .json] + Flag.drawing + [OutputFile.flag],
        examples: [
            ("ripple --size 1920x1080", "A bundled effect at 1080p, on every core"),
            ("Wave.metal --threads 1 --frames 100 --json", "Your shader on one core, for a script"),
        ]
    ) { call in
        let frames = try call.count(.frames, upTo: 1_000_000) ?? Timing.defaultFrames
        let output = try OutputFile(call)
        let job = try DrawingJob(call, over: Input(call), for: .timing)
        let timing = try Janitor.watch { janitor in
            // This first frame warms the code and makes the memory that the others reuse.
            var (input, picture) = try job.drawStill(janitor: janitor)
            let times = try (0..<frames).map { _ in
                try ContinuousClock().measure { try job.painter.draw(over: input, in: job.frame, into: &picture) }
            }.sorted()
            try output?.write(picture, janitor: janitor)
            return Timing(
                medianMs: (times[(frames - 1) / 2] + times[frames / 2]) / .milliseconds(2),
                minMs: times[0] / .milliseconds(1), frames: frames, threads: job.threadCount,
                width: picture.width, height: picture.height, instructionSet: job.instructionSet.rawValue)
        }
        try call.has(.json) ? Console.print(json: timing) : Console.print(timing.summary)
        return .success
    }
}

extension Flag {
    fileprivate static let frames = Flag(
        name: "--frames", value: "N", summary: "How many frames to time (default: \(Timing.defaultFrames))")
}

private struct Timing: Encodable {
    static let defaultFrames = 30

    let medianMs, minMs: Double
    let frames, threads, width, height: Int
    let instructionSet: String

    var summary: String {
        let shown = { (milliseconds: Double) in "\((milliseconds * 1000).rounded() / 1000) ms" }
        return Console.table([
            ["median", shown(medianMs)], ["fastest", shown(minMs)], ["frames", "\(frames) of \(width)x\(height)"],
            ["threads", "\(threads) with \(instructionSet)"],
        ])
    }
}
