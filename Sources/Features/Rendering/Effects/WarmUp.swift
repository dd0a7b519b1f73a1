import CompilerDriver
import EffectLoader
import EffectProject
import StitchFXHost
import Support

extension EffectLoader {
    /// Compiles, loads and draws the effects that the catalogs at `root` warm, in their order, and tells `didWarm` of each.
    /// A fault goes to `warn` and stops no other effect. Returns whether there was none.
    package func warmUp(at root: FilePath, engine: EngineOptions, didWarm: (_ name: String, Duration) throws -> Void)
        throws -> Bool
    {
        let options = BuildOptions(.kernel(try .chosen()), arithmetic: engine.arithmetic)
        let project = try Project(at: root, settings: engine.compiler)
        let index = try ProjectIndex(
            of: project, reader: self,
            plugins: { plugin in
                try project.catalogs.files(applyingTo: plugin).flatMap {
                    try $0.catalog(forEffect: plugin.nativeEffectName ?? plugin.stem, in: plugin)?.warmup.map(\.name)
                        ?? []
                }
            })
        var isClean = index.forEachEffect(report: warn) { _ in }
        let effects = try project.catalogs.warmUpOrder(of: index.effects)
        if effects.isEmpty && isClean {
            warn(Diagnostic("no catalog's \"warmup\" names an effect of '\(root)'", severity: .warning))
        }

        precompile(effects, options)
        let renderer = try Renderer()
        for effect in effects {
            do {
                try didWarm(effect.name, ContinuousClock().measure { try renderer.warm([load(effect, options)]) })
            } catch {
                error.diagnostics.forEach(warn)
                isClean = false
            }
        }
        return isClean
    }
}
