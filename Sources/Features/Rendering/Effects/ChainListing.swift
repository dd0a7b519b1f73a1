import EffectModel
import EffectProject
import Support

extension EffectListing {
    /// A step of a chain.
    struct Step: Encodable {
        let effect: String
        /// The params that the chain gives a value, shared or not.
        let set: [String]
    }

    package init(_ chain: BoundChain, at place: SourcePlace, naming: (FilePath) -> FilePath = \.self) {
        let effects = chain.effects.map(\.description)
        var description = EffectDescription(
            name: chain.name, kind: .layer, parameters: chain.parameters.map(\.description))
        description.title = chain.entry.title
        description.summary = chain.entry.summary
        description.interaction = effects.map(\.interaction).first { $0 != .none } ?? .none
        description.maxSampleOffset = effects.map(\.maxSampleOffset).reduce(.zero, +)
        description.reads = Set(effects.flatMap(\.reads))
        let steps = chain.steps
        let pictures = chain.parameters.compactMap { parameter in
            steps[parameter.steps[0]].pictures[parameter.nameInSteps].map { (parameter.description.name, naming($0)) }
        }
        self.init(
            description, at: place, subject: chain.subject.map(naming),
            pictures: Dictionary(uniqueKeysWithValues: pictures))
        kind = "chain"
        self.steps = zip(effects, chain.values).map { Step(effect: $0.name, set: $1.keys.sorted()) }
    }
}
