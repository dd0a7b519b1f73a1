import EffectLoader
import MediaIO
import StitchFXHost
import Support

/// A `RenderJob` with a timeline, animations and an output.
package struct ClipJob {
    private let job: RenderJob
    private var output: ClipOutput
    private let timeline: Timeline
    private let tracks: AnimationTracks
    private let sound: Sound?

    package init(
        _ names: [String], options: RenderOptions, clip: ClipOptions, to output: ClipOutput, loader: EffectLoader
    ) throws {
        let input = try InputMedia(options.input, forClip: true, warn: loader.warn)
        let isFitted = output.format == .gif && options.view.size == nil && options.view.scale == nil
        let mostPixels = isFitted ? VideoFormat.usualGIFPixels : nil
        func load() throws -> RenderJob {
            var options = options
            options.animatedNames = clip.animations.map(\.from.name)
            options.mostPixels = mostPixels
            return try RenderJob(names, options: options, over: input, for: .clip, loader: loader)
        }
        // Only a scene is loaded before the timeline is checked, since it may supply the clip's length.
        let early = try SceneKind(rawValue: names[0]) == nil ? nil : load()
        timeline = try Timeline(
            clip, start: Double(options.view.time ?? 0), video: input.video, length: early?.sceneLength,
            format: output.format)
        let keepsSound = output.format?.hasSound == true
        sound = keepsSound ? input.video?.sound(from: timeline.start, length: timeline.length) : nil
        try output.format?.requireEncoders(withSound: sound != nil)
        if keepsSound, let video = input.video, video.hasUndecodableSound {
            loader.warn(
                Diagnostic(
                    "ffmpeg cannot decode a sound track of '\(video.path)', so that track is left out",
                    severity: .warning))
        }
        job = try early ?? load()
        if isFitted, job.frame.scale < job.inputScale {
            let (width, height) = try job.frame.pixelSize()
            let message =
                "the GIF is \(width)x\(height), to keep the file small; give --scale \(job.inputScale.shortText) for every pixel"
            loader.warn(Diagnostic(message, severity: .note))
        }
        tracks = try AnimationTracks(clip.animations, of: job.chain, timeline: timeline, warn: loader.warn)
        self.output = output
        self.output.inputs = output.inputs.adding(job.namedPictures)
    }

    package var frameCount: Int { timeline.frames.count }

    /// `progress` is told of each frame that is written. Returns any warning, for when the progress is no longer shown.
    package func run(cleanup: CleanupScope, progress: () -> Void) throws -> Diagnostic? {
        // With more shards than frames, some have nothing to do.
        guard !timeline.frames.isEmpty else { return nil }
        let writer = try output.writer(
            for: timeline, sound: sound, threadCount: job.chain.renderer.threadCount, cleanup: cleanup, warn: job.warn)

        var picture = try Picture(width: 1, height: 1)
        var warning: Diagnostic?
        func write(_ finish: EffectChain.Completion) throws {
            try finish(&picture)
            let shown = try output.background.map(picture.composited) ?? picture
            if output.hasAlpha { warning = warning ?? shown.clampWarning(for: output.path) }
            if output.format == .gif && output.background == nil {
                warning = warning ?? shown.translucencyWarning(for: output.path)
            }
            try writer.append(shown)
            progress()
        }
        // One frame ahead, so that a GPU draws the next while the last is read back and written.
        var unwritten: EffectChain.Completion?
        try job.forEachInput(of: timeline, cleanup: cleanup) { index, input in
            try exchange(&unwritten, with: start(at: timeline.rate.time(ofFrame: index), over: input)).map(write)
        }
        try unwritten.map(write)

        try writer.finish()
        return warning
    }

    /// Starts from the job's own values every time, so no frame depends on another.
    private func start(at time: Double, over input: Picture) throws -> EffectChain.Completion {
        var chain = job.chain
        var frame = job.frame
        frame.time = Float(Double(frame.time) + time)
        frame.touchAge = Float(Double(frame.touchAge) + time)
        try tracks.apply(to: &chain, &frame, at: time)
        return try chain.start(over: input, in: frame)
    }
}

extension RenderJob {
    /// Seconds from the first frame until a scene has rested for half a second.
    fileprivate var sceneLength: Double? { chain.scene.map { Double(max($0.duration - frame.touchAge, 0)) + 0.5 } }
}
