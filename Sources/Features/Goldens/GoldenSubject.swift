import EffectModel
import EffectProject
import StitchFXHost
import Support

/// What a golden shows: an effect, or the steps of a chain with its values.
package struct GoldenSubject {
    let name: String
    private(set) var effects: [Effect]
    /// As a `cases.json` names them.
    let parameters: [ParameterDescription]
    private let chain: BoundChain?

    package init(_ effect: Effect) {
        name = effect.description.name
        effects = [effect]
        parameters = effect.description.parameters
        chain = nil
    }

    /// A chain's pictures are left out, as an entry's are, since a golden reads only what its case names.
    package init(_ chain: BoundChain, effects: [Effect]) throws {
        name = chain.name
        self.effects = effects
        parameters = chain.parameters.map(\.description)
        self.chain = chain
        for (step, values) in chain.values.enumerated() {
            for (name, value) in values where value.numbers != nil { try self.effects[step].set(name, to: value) }
        }
    }

    func parameter(named name: String) throws -> ParameterDescription {
        try chain == nil ? effects[0].parameter(named: name) : chainParameter(named: name).description
    }

    /// Returns whether the value was within the param's range.
    mutating func set(_ name: String, to value: ParameterValue) throws -> Bool {
        guard chain != nil else { return try effects[0].set(name, to: value) == value }
        let parameter = try chainParameter(named: name)
        return try parameter.steps.allSatisfy { try effects[$0].set(parameter.nameInSteps, to: value) == value }
    }

    private func chainParameter(named name: String) throws -> BoundChain.Parameter {
        guard let found = chain?.parameters.first(where: { $0.description.name == name }) else {
            throw Diagnostic(unknown: "param", name, among: parameters.map(\.name), at: nil)
        }
        return found
    }
}
