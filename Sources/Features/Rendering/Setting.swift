import EffectModel
import Support

/// One `[EFFECT.]NAME=VALUE`. Its value stays text until an effect gives the param a type.
package struct Setting: Hashable, Sendable, Codable, CustomStringConvertible {
    let effectName: String?
    package let name: String
    package internal(set) var text: String

    package init?(_ whole: String) {
        let target = whole.prefix { $0 != "=" }
        let dot = target.lastIndex(of: ".")
        effectName = dot.map { String(target[..<$0]) }
        name = String(dot.map { target[$0...].dropFirst() } ?? target)
        text = String(whole.dropFirst(target.count + 1))
        guard target != whole, !name.isEmpty else { return nil }
    }

    package var description: String { (effectName.map { $0 + "." } ?? "") + "\(name)=\(text)" }

    /// The effect's param that it names, if any. Namespaces may be left off the effect's name. A step is also called by its
    /// number, and by its chain's name.
    package func parameter(of effect: EffectDescription, alsoCalled aliases: [String] = []) -> ParameterDescription? {
        ([effect.name] + aliases).contains(where: mayName) ? effect.parameters.first { $0.name == name } : nil
    }

    /// The scene's param that it names, if any.
    func parameter(of scene: SceneKind) -> SceneParameter? {
        mayName(scene.rawValue) ? scene.parameters.first { $0.rawValue == name } : nil
    }

    /// Parses it for an effect's param, and warns if the value will be clamped.
    package func value(for parameter: ParameterDescription, of effect: String, warn: (Diagnostic) -> Void) throws
        -> ParameterValue
    {
        let value = try ParameterValue(text, for: parameter)
        if let numbers = value.numbers, parameter.type.accepts(count: numbers.count),
            parameter.clamped(numbers) != numbers
        {
            let message =
                "\(name)=\(text) is outside its range in '\(effect)'; clamped to \(Numbers.text(parameter.clamped(numbers)))"
            warn(Diagnostic(message, severity: .warning))
        }
        return value
    }

    /// Each effect of `chain` that has the param. Throws if there is none, unless the param is the scene's.
    func targets(in chain: EffectChain) throws -> [(position: Int, parameter: ParameterDescription)] {
        let effects = chain.effects.map(\.description)
        let scenes = [chain.scene?.kind].compactMap(\.self)
        let aliases = effects.indices.map { ["\($0 + 1)"] + [chain.chainNames[$0]].compactMap(\.self) }
        let targets = effects.indices.compactMap { position in
            parameter(of: effects[position], alsoCalled: aliases[position]).map { (position, $0) }
        }
        guard targets.isEmpty, scenes.compactMap(parameter).isEmpty else { return targets }

        let owners = scenes.map(\.rawValue) + effects.map(\.name)
        if let effectName, !(owners + aliases.joined()).contains(where: mayName) {
            throw UsageError(unknown: "effect", effectName, among: owners)
        }
        let flags: [Uniform: String] = [
            .size: "size", .bounds: "size", .time: "time", .touch: "touch", .touchAge: "touch-age",
        ]
        if let flag = Uniform(rawValue: name).flatMap({ flags[$0] }) {
            throw UsageError("'\(name)' is a uniform, not a param; set it with --\(flag)")
        }
        let sceneNames = scenes.filter { mayName($0.rawValue) }.flatMap(\.parameters).map(\.rawValue)
        throw UsageError(
            unknown: "param", name,
            among: sceneNames
                + zip(effects, aliases).filter { ([$0.name] + $1).contains(where: mayName) }.flatMap(\.0.parameters)
                .map(\.name))
    }

    private func mayName(_ effect: String) -> Bool { effectName.map { ("::" + effect).hasSuffix("::" + $0) } ?? true }
}
