import EffectLoader
import EffectModel
import EffectProject
import Rendering
import StitchFXHost
import Support

/// What a child process keeps from one effect to the next: parsed files, threads and inputs.
struct SweepContext: DeclarationReader {
    let loader = EffectLoader { _ in }
    private let madeRenderer = Locked<Result<Renderer, any Error>?>(nil)
    private let inputs = Locked(LRUCache<Trial, Bool, Picture>(capacity: 16))

    func declarations(in file: FilePath, settings: CompilerSettings) throws -> Declarations {
        try file.isPlugin
            ? loader.declarations(in: file, settings: settings)
            : loader.source(at: file, settings: settings).declarations
    }

    /// It has more than one thread, since the slowest effect ends up running alone.
    func renderer() throws -> Renderer {
        try madeRenderer.once { try Renderer(threadCount: min(ProcessInfo.processInfo.activeProcessorCount, 4)) }
    }

    func input(of trial: Trial) throws -> Picture {
        let key = Trial(pattern: trial.pattern, frame: Frame(size: trial.frame.size, scale: trial.frame.scale))
        let (width, height) = try trial.frame.pixelSize()
        return try inputs.withLock {
            try $0.value(for: key, version: true) { try trial.pattern.picture().covering(width: width, height: height) }
        }
    }
}
