import EffectLoader
import MediaIO
import StitchFXHost
import Support
import VulkanHost

/// A process of a `WorkerPool`. It keeps what it has loaded and decoded, so that a frame costs little more than its drawing.
package final class RenderWorker {
    /// All that a loaded chain depends on.
    private struct ChainVersion: Equatable {
        let steps: [RenderRequest.Step]
        let files: [[String: FileStamp]]
    }

    /// All that a scaled input depends on. Only a video has a time.
    private struct InputVersion: Equatable {
        let stamp: FileStamp?
        let time: Float?
    }

    private let engine: EngineOptions
    private let renderer: Renderer
    /// Opened by the first request that needs it.
    private var gpu: GPURenderer?
    private let sceneAssets: SceneAssets
    private let warn: DiagnosticHandler
    private let cleanup = CleanupScope()
    private var picture: Picture

    private var effects = LRUCache<String, FilePath, Effect>(capacity: 128)
    private var chains = LRUCache<String, ChainVersion, EffectChain>(capacity: 128)
    private var inputs = LRUCache<InputSource, FileStamp?, InputSeeker>(capacity: 4)
    private var images = LRUCache<FilePath, FileStamp?, Picture>(capacity: 4)
    private var scaledInputs = LRUCache<String, InputVersion, Picture>(capacity: 8)

    /// Answers the parent's requests until it has no more.
    package static func serve(warn: @escaping DiagnosticHandler) throws {
        CurrentProcess.disableBacktraces()
        let parent = ParentProcess<WorkerRequest>()
        var worker: RenderWorker?
        while let request = try parent.receive() {
            do {
                worker = try worker ?? RenderWorker(engine: request.engine, warn: warn)
                try worker?.perform(request.task, for: parent)
            } catch {
                parent.send(.failed(error.diagnostics[0]))
            }
        }
    }

    private init(engine: EngineOptions, warn: @escaping DiagnosticHandler) throws {
        self.engine = engine
        self.warn = warn
        renderer = try Renderer(threadCount: engine.threadCount)
        picture = try Picture(width: 1, height: 1)
        var options = RenderOptions()
        options.engine = engine
        let finder = try EffectFinder(loader: .withPrebuiltEffects(warn: warn), options: options)
        sceneAssets = SceneAssets(from: finder, arithmetic: engine.arithmetic)
    }

    private func perform(_ task: WorkerRequest.Task, for parent: ParentProcess<WorkerRequest>) throws {
        switch task {
        case .describe(let library): parent.send(.described(try Plugin(library: library).effects.map(\.description)))
        case .draw(let request):
            do {
                let chain = try chain(for: request)
                let input = try chain.readsInput ? input(for: request) : Picture(width: 1, height: 1)
                let time = try ContinuousClock().measure {
                    try chain.draw(over: input, in: request.frame, into: &picture)
                }
                picture.withUnsafeBytes {
                    parent.send(.drawn(width: picture.width, height: picture.height, time: time), followedBy: $0)
                }
            } catch let error as HostError where gpu != nil && error.code == .drawFailed {
                // A lost device draws nothing more, so the next request opens it afresh.
                gpu = nil
                chains.removeAll()
                throw error
            }
        }
    }

    private func chain(for request: RenderRequest) throws -> EffectChain {
        let version = ChainVersion(
            steps: request.steps, files: request.steps.map { $0.values.compactMapValues { $0.file?.stamp } })
        return try chains.value(for: request.name, version: version) {
            var chain = EffectChain(renderer: renderer)
            for step in request.steps {
                switch step.subject {
                case .scene(let settings):
                    return EffectChain(scene: try Scene(settings, assets: sceneAssets), renderer: renderer)
                case .effect(let library, let name, let description):
                    let loaded = try effects.value(for: name, version: library) {
                        try Plugin(library: library).effect(named: name)
                    }
                    var effect = try description.map(loaded.described) ?? loaded
                    for (name, value) in step.values { try give(value, to: name, of: &effect) }
                    chain.effects.append(effect)
                }
            }
            gpu = try gpu ?? engine.openGPU()
            try gpu?.warm(chain.effects, in: request.frame)
            chain.gpu = gpu
            return chain
        }
    }

    /// A slider's every move makes the chain again, so an image is decoded only once.
    private func give(_ value: ParameterValue, to name: String, of effect: inout Effect) throws {
        guard let path = value.file, try effect.parameter(named: name).type == .image else {
            try effect.set(name, to: value)
            return
        }
        try effect.set(name, to: images.value(for: path, version: path.stamp) { try Picture(named: path) })
    }

    private func input(for request: RenderRequest) throws -> Picture {
        let (width, height) = try request.frame.pixelSize()
        let path = request.input.path
        let version = InputVersion(stamp: path?.stamp, time: path.map(Video.isNamed) == true ? request.frame.time : nil)
        return try scaledInputs.value(for: "\(width) \(height) \(path?.string ?? "\(request.input)")", version: version)
        {
            let seeker = try inputs.value(for: request.input, version: version.stamp) {
                InputSeeker(try InputMedia(request.input, warn: warn), cleanup: cleanup)
            }
            return try seeker.picture(at: request.frame.time).covering(width: width, height: height)
        }
    }
}
