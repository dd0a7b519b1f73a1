import Rendering
import Support

extension Command {
    static let render = Command(
        name: "render", summary: "Draw effects over a picture or a video, as a still or a clip", operand: .effects,
        requiredFlags: [.picture], optionalFlags: Flag.drawing + [.background] + Flag.backends + Flag.clip,
        examples: [
            ("ripple -o ripple.png", "A bundled effect over the sample picture"),
            ("Wave.metal --input photo.png --time 1.5 --set strength=4 -o wave.png", "Your shader over your picture"),
            ("Shaders.metal:dye ripple --set 'dye.tint=#ff8800' -o chain.png", "One effect of a file, then another"),
            (
                "Wave.metal --size 390x844 --scale 3 --padding 20 -o phone.png",
                "A phone's view, and what spills from it"
            ),
            ("roulette --set number=26 --set theme=burgundy -o spin.mp4", "A scene, from its touch until it rests"),
            ("bokeh --size 3840x2160 --backend gpu -o big.png", "On the GPU, through Vulkan"),
            ("ripple --duration 2 -o ripple.gif", "A clip: .gif, .webp, .mp4, .mov or .webm; frames/ needs no ffmpeg"),
            (
                "Wave.metal --input in.mov --animate strength=0..8:ease-out@1+0.5 -o out.mp4",
                "A video, and a moving param"
            ),
        ]
    ) { call in
        let path = call.path(.picture)!
        let options = try RenderOptions(call)
        let clip = try ClipOptions(call)
        if let output = try ClipOutput(path, background: call.background(), options: options, clip: clip) {
            let job = try ClipJob(call.operands, options: options, clip: clip, to: output, loader: .reporting)
            CurrentProcess.keepFreedMemory()
            var progress = ProgressBar(total: job.frameCount)
            let warning = try CleanupScope.run { cleanup in
                defer { progress.erase() }
                return try job.run(cleanup: cleanup) { progress.advance() }
            }
            warning.map(Console.report)
        } else {
            let output = try StillOutput(path, background: call.background(), options: options, warn: Console.report)
            let input = try InputMedia(options.input, decodingInBackground: true, warn: Console.report)
            let job = try RenderJob(call.operands, options: options, over: input, loader: .reporting)
            try CleanupScope.run { try output.write(job.drawStill(cleanup: $0), of: job, cleanup: $0) }
        }
        return .success
    }
}
