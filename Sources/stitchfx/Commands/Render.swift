extension Command {
    static let render = Command(
        name: "render", summary: "Draw effects over a picture", operand: .effects,
        requiredFlags: [OutputFile.flag], optionalFlags: Flag.drawing,
        examples: [
            ("ripple -o ripple.png", "A bundled effect over the sample picture"),
            ("Wave.metal --input photo.png --time 1.5 --set strength=4 -o wave.png", "Your shader over your picture"),
            ("Shaders.metal:glow ripple --set 'glow.tint=#ff8800' -o chain.png", "One effect of a file, then another"),
            (
                "Wave.metal --size 390x844 --scale 3 --padding 20 -o phone.png",
                "A phone's view, and what spills from it"
            ),
        ]
    ) { call in
        let output = try OutputFile(call)
        let job = try DrawingJob(call)
        try output?.write(job.renderer.draw(job.chain, over: job.input, in: job.frame))
        return .success
    }
}
