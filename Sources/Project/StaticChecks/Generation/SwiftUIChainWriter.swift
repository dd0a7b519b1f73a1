import EffectModel

/// Writes one chain's type in `ShaderCatalog`, and its `shaderEffect` modifiers.
struct SwiftUIChainWriter {
    let factory: ChainFactory

    private var typeName: String {
        factory.name.plain.prefix(1).uppercased() + factory.name.plain.dropFirst() + "Chain"
    }
    private var kinds: [EffectKind] { factory.steps.map(\.description.kind) }

    var type: [String] {
        let properties = kinds.enumerated().map { "let step\($0 + 1): \($1 == .fill ? "Shader" : $1.typeName)" }
        let steps = factory.steps.enumerated().flatMap { index, step in
            factory.passed(to: index, withUniforms: true).listed(
                "step\(index + 1): ShaderCatalog.\(kinds[index] == .fill ? "" : kinds[index].typeName + ".")\(step.name.plain)(",
                index == kinds.count - 1 ? ")" : "),")
        }
        let head = factory.arguments.compactMap(\.swiftUI.declaration)
            .listed("nonisolated static func \(factory.name.escaped)(", ") -> Self {")
        let function = factory.documentation + head + (["Self("] + steps.indented + [")"]).indented + ["}"]
        return ["/// A chain, to give to `shaderEffect`.", "struct \(typeName): Sendable {"]
            + [properties, function].spaced.indented + ["}"]
    }

    /// Nil for a `VisualEffect` if the chain starts with a fill, which only a view can take.
    func modifier(of receiver: String) -> [String]? {
        guard receiver == "View" || kinds[0] != .fill else { return nil }
        let calls = kinds.enumerated().map { index, kind in
            kind == .fill
                ? "foregroundStyle(chain.step1)" : "shaderEffect(chain.step\(index + 1), isEnabled: isEnabled)"
        }
        return [
            "/// Applies each step of the chain in turn.",
            "nonisolated func shaderEffect(_ chain: ShaderCatalog.\(typeName), isEnabled: Bool = true) -> some \(receiver) {",
        ] + ([calls[0]] + calls.dropFirst().map { "    ." + $0 }).indented + ["}"]
    }
}
