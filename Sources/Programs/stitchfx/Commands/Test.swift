import EffectLoader
import Goldens
import MediaIO
import Rendering
import StitchFXHost
import Support

extension Command {
    static let test = Command(
        name: "test", summary: "Compare what effects draw with their golden images",
        operand: Operand(name: "PATH", count: 1...1, summary: "a file of effects, or a folder that has some"),
        optionalFlags: [.record, .goldens, .only, .tolerance, .json, .junit] + Flag.compiler,
        examples: [
            ("Shaders --record", "Store a golden for each effect in Shaders/Goldens, to look at and commit"),
            ("Shaders", "Compare; a failure leaves pictures and an HTML report"),
            ("Shaders --goldens Tests/Goldens --only 'card*'", "Some of the effects, with goldens kept elsewhere"),
        ]
    ) { call in
        let root = call.root!
        let tolerance = try call.integer(.tolerance, in: Golden.tolerances) ?? Golden.usualTolerance
        let settings = try EngineOptions(call).compiler
        let store = GoldenStore(
            path: call.path(.goldens) ?? (root.isFolder ? root.appending : root.sibling)(GoldenStore.usualName))
        if store.path.exists && !store.path.isFolder {
            throw UsageError("'\(store.path)' is not a folder; name one for the goldens with --goldens")
        }

        let junit = try call.output(.junit, of: JUnitReport.kind)
        let loader = EffectLoader.reporting
        let selection = try GoldenSelection(
            at: root, settings: settings, matching: call.all(.only), store: store, loader: loader)
        let run = try GoldenRun(
            call.has(.record)
                ? .record(picture: Picture.init(named:))
                : .compare(tolerance: tolerance), in: store)
        var output = GoldenOutput(store: store, isJSON: call.has(.json))
        loader.precompileForGoldens(selection.effects)
        for effect in selection.effects {
            try output.add(
                run.results(for: effect.name, first: FirstCase(effect)) {
                    try GoldenSubject(loader.loadForGoldens(effect))
                })
        }
        for chain in selection.chains {
            try output.add(run.results(for: chain.name, first: FirstCase(chain)) { try loader.loadForGoldens(chain) })
        }
        try output.add(selection.failures)
        try output.finish(tolerance: call.has(.record) ? nil : tolerance)
        try junit?.write(JUnitReport(output.results).text)
        return output.results.contains(where: \.status.isFailure) ? .failure : .success
    }
}

extension Flag {
    fileprivate static let record = Flag(
        name: "--record", summary: "Store what is drawn as the goldens, and compare nothing")
    fileprivate static let goldens = Flag(
        name: "--goldens", value: "DIR", summary: "The goldens' folder (default: Goldens, in PATH or beside it)")
    fileprivate static let only = Flag(
        name: "--only", value: "NAME", summary: "Only the effects of this name, where * is any text. Repeatable")
    fileprivate static let tolerance = Flag(
        name: "--tolerance", value: "N",
        summary: "How far a channel may be from the golden's, of 255 (default: \(Golden.usualTolerance))")
}
