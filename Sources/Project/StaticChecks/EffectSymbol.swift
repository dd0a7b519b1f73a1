import EffectModel
import EffectProject
import Support

/// An effect or one of its arguments, with the places that name it outside its Metal.
package struct EffectSymbol: Sendable {
    /// One place that names it. The name starts there, or just after a quote.
    package struct Mention: Hashable, Sendable {
        package let place: SourcePlace
        /// Whether it is spelled as in generated Swift.
        var isGenerated = false

        /// How it would spell the symbol, if that had this name.
        package func spelling(of name: String) -> String {
            isGenerated ? SwiftName.distinct(for: [name])[0].plain : name
        }
    }

    package let effect: CataloguedEffect
    /// Nil for the effect itself.
    package let argument: EffectDeclaration.Argument?
    package private(set) var mentions: [Mention] = []
    /// The uses that no edit of a name would keep right, each with the reason.
    package private(set) var obstacles: [Diagnostic] = []

    /// With an effect's namespaces.
    package var name: String { argument?.name ?? effect.name }
    package var declaration: SourcePlace { argument?.place ?? effect.declaration.place }

    /// Of each Metal effect: the effect, and then its arguments.
    package static func all(in check: CompletenessCheck, calls: CallReport) -> [EffectSymbol] {
        check.effects.filter { !$0.file.isPlugin }.flatMap { effect in
            let callers = calls.callers[effect.declaration.id] ?? []
            let chains = check.foundChains.filter { $0.steps.contains { $0.declaration.id == effect.declaration.id } }
                .map(\.entry)
            return [EffectSymbol(of: effect, callers: callers, chains: chains)]
                + effect.declaration.arguments.map {
                    EffectSymbol(of: $0, in: effect, callers: callers, chains: chains)
                }
        }
    }

    private init(of effect: CataloguedEffect, callers: [ShaderCall], chains: [CatalogChain]) {
        self.effect = effect
        argument = nil
        let catalogs = effect.effect.project.catalogs.files(applyingTo: effect.file).compactMap {
            try? $0.contents.get()
        }
        let warmUps = catalogs.compactMap { catalog in catalog.warmUpPositions[name].map { catalog.warmup[$0].place } }
        let steps = chains.flatMap(\.steps).filter { $0.effect == name }.map(\.place)
        mentions = ([effect.entry?.place].compactMap(\.self) + warmUps + steps).map { Mention(place: $0) }
        for call in callers {
            mentions += call.layout.names.compactMap { $0.map { Mention(place: $0, isGenerated: call.isFactory) } }
            if call.layout.names.contains(nil) {
                obstacles.append(Diagnostic("this call works its name out", at: call.place))
            }
        }
        mentions = mentions.uniqued(by: \.self)
    }

    private init(
        of argument: EffectDeclaration.Argument, in effect: CataloguedEffect, callers: [ShaderCall],
        chains: [CatalogChain]
    ) {
        self.effect = effect
        self.argument = argument
        var places = effect.entry?.places(naming: name) ?? []
        for chain in chains {
            let own = chain.steps.filter { $0.effect == effect.name }.flatMap(\.settings)
            places += (own + chain.sharedSettings).filter { $0.key == name }.map(\.keyPlace)
            if let shared = chain.sharedSettings.first(where: { $0.key == name }),
                chain.steps.contains(where: { $0.effect != effect.name })
            {
                obstacles.append(Diagnostic("this value may be for other effects too", at: shared.keyPlace))
            }
        }
        mentions = places.map { Mention(place: $0) }
        for call in callers where call.isFactory {
            let label = SwiftName.distinct(for: [name])[0].plain
            mentions += zip(call.arguments ?? [], call.layout.arguments ?? []).filter { $0.0.label == label }.map {
                Mention(place: $1.start, isGenerated: true)
            }
        }
        mentions = mentions.uniqued(by: \.self)
    }
}
