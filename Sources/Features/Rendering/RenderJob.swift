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
    let input: InputMedia
    let instructionSet: InstructionSet
    let warn: DiagnosticHandler

    /// Each of `names` is what `EffectFinder` takes. The first may be a scene's.
    package init(
        _ names: [String], options: RenderOptions, over input: InputMedia, for purpose: Purpose = .still,
        loader: EffectLoader
    ) throws {
        // What is quick to check comes first, so that a mistake never waits for a compiler.
        let engine = options.engine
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

        let effects = try names.dropFirst(scene == nil ? 0 : 1).map(finder.find)
        if scene == nil, options.view.size == nil, options.input == .sample, let size = effects[0].usage.size {
            var framed = options
            framed.view.size = size
            frame = framed.frame(overPixels: input.pixelSize, isClip: purpose == .clip)
        }
        let size = try UsageError.wrapping(frame.pixelSize)
        var build = BuildOptions(.kernel(instructionSet), arithmetic: engine.arithmetic, withGPUCode: engine.usesGPU)
        if purpose == .still { build.code = .soonest(instructionSet, pixelCount: size.width * size.height) }
        // Beside GPU code the kernel never runs.
        if engine.usesGPU { build.code = .bytecode(instructionSet) }
        chain.effects = try effects.map { try loader.load($0, build) }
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
