import EffectModel
import EffectProject

/// One effect that a command's operand comes to: the operand itself, or a step of the chain that it names.
package struct FoundStep {
    package let effect: ProjectEffect
    package var chain: (bound: BoundChain, position: Int)?

    /// What the catalogs give its params, beyond the defaults that its library has.
    func values() throws -> [String: ParameterValue] {
        try effect.bound().pictures.mapValues(ParameterValue.file).merging(
            chain.map { $0.bound.values[$0.position] } ?? [:]
        ) { $1 }
    }

    func subject() throws -> InputSource? {
        try (chain.map(\.bound.subject) ?? effect.bound().subject).map { try InputSource($0.string) }
    }
}
