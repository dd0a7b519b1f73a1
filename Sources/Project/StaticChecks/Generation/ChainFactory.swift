import EffectModel
import EffectProject

/// One chain's generated function. It takes each uniform once, and passes its arguments on to the steps' factories.
struct ChainFactory {
    /// An argument, and the steps' arguments that it is passed to.
    struct Argument {
        let name: SwiftName
        /// Nil for a uniform.
        let parameter: ParameterDescription?
        let swiftUI: ShaderArgument
        let uses: [(step: Int, label: SwiftName)]
    }

    let name: SwiftName
    let chain: BoundChain
    let steps: [FactoryFunction]
    let arguments: [Argument]

    /// A chain with a step that is not among `factories`, such as a plugin, gets no function.
    static func all(of chains: [BoundChain], over factories: [FactoryFunction]) -> [ChainFactory] {
        let chains = chains.uniqued(by: \.name).sorted { $0.name < $1.name }
        let names = SwiftName.distinct(for: chains.map(\.name), avoiding: Set(factories.map(\.name.plain) + ["warmUp"]))
        return zip(names, chains).compactMap { name, chain in
            let steps = chain.effects.compactMap { effect in
                factories.first { $0.description.name == effect.description.name }
            }
            return steps.count == chain.effects.count ? ChainFactory(name: name, chain: chain, steps: steps) : nil
        }
    }

    private init(name: SwiftName, chain: BoundChain, steps: [FactoryFunction]) {
        self.name = name
        self.chain = chain
        self.steps = steps
        func uses(in positions: some Sequence<Int>, of source: (FactoryFunction) -> EffectSignature.Source) -> [(
            Int, SwiftName
        )] {
            positions.flatMap { step in
                steps[step].arguments.filter { $0.source == source(steps[step]) }.map { (step, $0.name) }
            }
        }
        let uniforms = Uniform.allCases.filter { $0 != .bounds }.map { uniform in
            (uniform: uniform, uses: uses(in: steps.indices) { _ in .uniform(uniform) })
        }.filter { !$0.uses.isEmpty }
        // Namesakes are told apart by their steps' numbers.
        let labels = chain.parameters.map { parameter in
            let isAlone = chain.parameters.count { $0.nameInSteps == parameter.nameInSteps } == 1
            let isShared = parameter.description.name == parameter.nameInSteps
            return parameter.nameInSteps + (isAlone || isShared ? "" : "\(parameter.steps[0] + 1)")
        }
        let names = SwiftName.distinct(for: uniforms.map(\.uniform.rawValue) + labels)
        let ofUniforms = zip(names, uniforms).map { name, taken in
            Argument(
                name: name, parameter: nil,
                swiftUI: ShaderArgument(name, from: .uniform(taken.uniform), of: steps[0].description),
                uses: taken.uses)
        }
        let valued = chain.steps.map(\.description)
        arguments =
            ofUniforms
            + zip(names.dropFirst(uniforms.count), chain.parameters).map { name, parameter in
                func source(in effect: EffectDescription) -> EffectSignature.Source {
                    .parameter(effect.parameters.firstIndex { $0.name == parameter.nameInSteps }!)
                }
                let first = valued[parameter.steps[0]]
                return Argument(
                    name: name, parameter: parameter.description,
                    swiftUI: ShaderArgument(name, from: source(in: first), of: first),
                    uses: uses(in: parameter.steps) { source(in: $0.description) })
            }
    }

    /// What a step's factory is called with, in its order. The host's factories take no uniforms.
    func passed(to step: Int, withUniforms: Bool) -> [String] {
        steps[step].arguments.compactMap { label, _ in
            let argument = arguments.first { $0.uses.contains { $0.step == step && $0.label.plain == label.plain } }
            return argument.flatMap { withUniforms || $0.parameter != nil ? "\(label.plain): \($0.name.escaped)" : nil }
        }
    }

    var documentation: [String] {
        let order = "Applies " + steps.map { "`\($0.name.plain)`" }.joined(separator: ", then ") + "."
        return docComment([chain.entry.title ?? chain.name, chain.entry.summary, order].compactMap(\.self))
    }
}
