import EffectLoader
import Rendering

extension Command {
    static let warm = Command(
        name: "warm", summary: "Compile, load and draw the warm-up list, in its order",
        operand: Operand(
            name: "PATH", count: 0...1,
            summary: "a file of effects, or a folder that has some (default: the bundled effects)"),
        optionalFlags: Flag.arithmetic + Flag.compiler,
        examples: [("Shaders", "Fill the cache, so that no later render waits for the compiler")]
    ) { call in
        var engine = try EngineOptions(call)
        if call.root == nil { engine.compiler = engine.compiler.completed }
        let loader = EffectLoader.reporting
        let isClean = try loader.warmUp(
            at: call.root ?? loader.bundledFolder(settings: engine.compiler), engine: engine
        ) { name, time in
            try Console.print("\(name)  \(Int(time / .milliseconds(1))) ms")
        }
        return isClean ? .success : .failure
    }
}
