import EffectModel
import Rendering

extension Command {
    static let list = Command(
        name: "list", summary: "Show effects with their params and bindings",
        operand: Operand(
            name: "PATH", count: 0...1,
            summary: "a file of effects, or a folder that has some (default: ./Effects and the bundled effects)"),
        optionalFlags: [.json] + Flag.compiler,
        examples: [("Shaders", "Every effect in a folder"), ("--json", "What can be rendered by name, for a script")]
    ) { call in
        let (listings, text, isClean) = try EffectListing.all(
            at: call.root, settings: CompilerSettings(call), loader: .reporting)
        if call.has(.json) {
            try Console.print(json: listings)
        } else if !listings.isEmpty {
            try Console.print(text)
        } else if isClean {
            Console.warn("'\(call.operands[0])' has no [[stitchable]] function and no plugin")
        }
        return isClean ? .success : .failure
    }
}
