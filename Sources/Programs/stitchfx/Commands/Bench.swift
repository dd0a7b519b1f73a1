import Rendering
import Support

extension Command {
    static let bench = Command(
        name: "bench", summary: "Time the drawing of effects, after warming them up", operand: .effects,
        optionalFlags: [.frames, .json] + Flag.drawing + Flag.backends + [.picture],
        examples: [
            ("ripple --size 1920x1080", "A bundled effect at 1080p, on every core"),
            ("Wave.metal --threads 1 --frames 100 --json", "Your shader on one core, for a script"),
            ("bokeh --size 3840x2160 --backend gpu", "The GPU's time for a 4K frame"),
        ]
    ) { call in
        let frames = try call.integer(.frames, in: 1...1_000_000) ?? Timing.defaultFrames
        let options = try RenderOptions(call)
        let output = try call.path(.picture).map {
            try StillOutput($0, background: nil, options: options, warn: Console.report)
        }
        let job = try RenderJob(
            call.operands, options: options, over: InputMedia(options.input, warn: Console.report), for: .timing,
            loader: .reporting)
        let timing = try CleanupScope.run { cleanup in
            let (timing, picture) = try Timing.measure(frames, of: job, over: job.stillInput(cleanup: cleanup))
            try output?.write(picture, of: job, cleanup: cleanup)
            return timing
        }
        try call.has(.json) ? Console.print(json: timing) : Console.print(timing.summary)
        return .success
    }
}

extension Flag {
    fileprivate static let frames = Flag(
        name: "--frames", value: "N", summary: "How many frames to time (default: \(Timing.defaultFrames))")
}
