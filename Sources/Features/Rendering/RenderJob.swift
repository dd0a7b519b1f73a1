import CodeGen
import CompilerDriver
import EffectLoader
import EffectProject
import StitchFXHost
import Support

/// Effects that the user has named: found, compiled, loaded, given their params, and ready to draw over an input.
package struct RenderJob {
    /// What it will draw, which decides how its effects are compiled.
    package enum Purpose { case still, clip, timing }

    package var chain: EffectChain
    /// Of a clip, the first.
    package private(set) var frame: Frame
    /// For each of the chain's effects.
    package let sources: [ProjectEffect]
    /// The files that the catalogs give it to read.
    package let namedPictures: [FilePath]
    let input: InputMedia
    /// Pixels to a point, in the input.
    private(set) var inputScale: Float
    let instructionSet: InstructionSet
    let warn: DiagnosticHandler

    /// Each of `names` is what `EffectFinder` takes. The first may be a scene's.
    package init(
        _ names: [String], options: RenderOptions, over input: InputMedia, for purpose: Purpose = .still,
        loader: EffectLoader
    ) throws {
        // What is quick to check comes first, so that a mistake never waits for a compiler.
        let engine = options.engine
        inputScale = options.input.scale
        let finder = try EffectFinder(loader: loader, options: options)
        let scene = try finder.scene(named: names[0])
        if let scene, options.input != .sample {
            throw UsageError("the scene '\(scene)' fills its view and takes no --input; give its size with --size")
        }
        if let scene, engine.usesGPU {
            throw UsageError(
                "the scene '\(scene)' is made of layers, which only the CPU draws; leave out --backend gpu")
        }
        frame = options.frame(overPixels: input.pixelSize, isClip: purpose == .clip, scene: scene)
        _ = try UsageError.wrapping(frame.pixelSize)
        instructionSet = try .chosen()
        let sceneSettings = try scene.map { try SceneSettings($0, applying: options.settings) }
        chain = EffectChain(renderer: try Renderer(threadCount: engine.threadCount), gpu: try engine.openGPU())
        if let device = chain.gpu?.device { loader.warn(device.note) }

        let steps = try names.dropFirst(scene == nil ? 0 : 1).flatMap(finder.steps)
        var input = input
        if scene == nil, options.input == .sample {
            var framed = options
            if let subject = try steps[0].subject() {
                framed.input = subject
                inputScale = subject.scale
                input = try InputMedia(subject, warn: loader.warn)
            } else {
                framed.view.size = options.view.size ?? steps[0].effect.usage.size
            }
            frame = framed.frame(overPixels: input.pixelSize, isClip: purpose == .clip)
        }
        let size = try UsageError.wrapping(frame.pixelSize)
        var build = BuildOptions(.kernel(instructionSet), arithmetic: engine.arithmetic, withGPUCode: engine.usesGPU)
        if purpose == .still { build.code = .soonest(instructionSet, pixelCount: size.width * size.height) }
        // Beside GPU code the kernel never runs.
        if engine.usesGPU { build.code = .bytecode(instructionSet) }
        chain.effects = try steps.map { step in
            var effect = try loader.load(step.effect, build)
            for (name, value) in try step.values() { try effect.give(name, value) }
            return effect
        }
        chain.chainNames = steps.map(\.chain?.bound.name)
        sources = steps.map(\.effect)
        namedPictures = try steps.flatMap {
            try [$0.subject()?.path].compactMap(\.self) + $0.values().values.compactMap(\.file)
        }
        chain.scene = try sceneSettings.map {
            try Scene($0, assets: SceneAssets(from: finder, arithmetic: engine.arithmetic))
        }
        self.input = input
        warn = loader.warn

        for setting in options.settings {
            for target in try setting.targets(in: chain) { try chain.apply(setting, to: target, warn: warn) }
        }
        try chain.gpu?.warm(chain.effects, in: frame)
    }

    /// What the effects before the one at `position` draw, with all that spills from the view, and the frame that has room for it.
    package func input(toStep position: Int, cleanup: CleanupScope) throws -> (picture: Picture, frame: Frame) {
        let earlier = Array(chain.effects[..<position])
        var padded = frame
        padded.padding = earlier.map { $0.description.maxSampleOffset.max() }.reduce(0, +)
        return (try chain.renderer.draw(earlier, over: stillInput(cleanup: cleanup), in: padded), padded)
    }

    package func drawStill(cleanup: CleanupScope) throws -> Picture {
        var output = try Picture(width: 1, height: 1)
        try chain.draw(over: stillInput(cleanup: cleanup), in: frame, into: &output)
        return output
    }

    package func stillInput(cleanup: CleanupScope) throws -> Picture {
        var input = try Picture(width: 1, height: 1)
        try forEachInput(of: .still(at: frame.time), cleanup: cleanup) { _, picture in input = picture }
        return input
    }

    /// Visits the input of each of the timeline's frames, scaled to the view already.
    func forEachInput(of timeline: Timeline, cleanup: CleanupScope, _ visit: (_ index: Int, Picture) throws -> Void)
        throws
    {
        let size = try frame.pixelSize()
        if !timeline.endsWithVideo { input.warnIfEnded(by: timeline.start + timeline.lastTime) }
        try input.forEachFrame(
            of: timeline, cleanup: cleanup,
            prepare: { chain.readsInput ? try $0.covering(width: size.width, height: size.height) : $0 }, visit)
    }
}
