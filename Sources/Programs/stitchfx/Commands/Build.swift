import EffectLoader
import Rendering
import Support

extension Command {
    static let build = Command(
        name: "build", summary: "Compile effects into plugin libraries that run without a compiler",
        operand: Operand(
            name: "PATH", count: 1...1, summary: "a .metal, .effect.c or .effect.swift file, or a folder that has some"),
        requiredFlags: [.folder], optionalFlags: Flag.arithmetic + Flag.compiler,
        examples: [
            ("Shaders -o plugins", "Every effect in a folder; then: stitchfx render plugins/wave.so -o wave.png"),
            ("Wave.metal -o plugins --portable", "One file, drawing the same bytes on every processor"),
        ]
    ) { call in
        let engine = try EngineOptions(call)
        let isClean = try EffectLoader.reporting.exportPlugins(
            at: call.root!, to: call.path(.folder)!, settings: engine.compiler, arithmetic: engine.arithmetic
        ) {
            try Console.print($0.string)
        }
        return isClean ? .success : .failure
    }
}

extension Flag {
    fileprivate static let folder = Flag(
        name: "--output", shortName: "-o", value: "DIR", summary: "The folder for each effect's NAME.so")
}
