import CompilerDriver
import EffectLoader
import Rendering

extension Command {
    static let emit = Command(
        name: "emit", summary: "Print what the compiler makes of a shader", operand: .metalEffect,
        requiredFlags: [.stage], optionalFlags: Flag.arithmetic + [.effects] + Flag.compiler,
        examples: [
            ("ripple --stage ir", "A bundled effect's optimised intermediate representation"),
            ("Wave.metal --stage glsl", "What a GPU is given for your shader"),
        ]
    ) { call in
        let options = try RenderOptions(call)
        let finder = try EffectFinder(
            loader: .withPrebuiltEffects(isMetalOnly: true, warn: Console.report), options: options)
        let effect = try finder.findAlone(call.operands[0], to: "emit")
        let text = try finder.loader.source(of: effect).text(
            of: finder.loader.bind(effect), at: CompilerStage(rawValue: call[.stage]!)!,
            arithmetic: options.engine.arithmetic)
        try Console.print(String(text.dropLast(text.hasSuffix("\n") ? 1 : 0)))
        return .success
    }
}

extension Flag {
    fileprivate static let stage = Flag(
        name: "--stage", value: "ir|c|glsl|es", choices: CompilerStage.allCases.map(\.rawValue),
        summary: "The optimised IR, the C of the CPU's kernel, Vulkan's GLSL, or WebGL2's")
}
