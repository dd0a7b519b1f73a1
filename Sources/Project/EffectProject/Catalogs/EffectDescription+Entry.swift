import EffectModel

extension EffectDescription {
    /// What the entry says wins, and what it leaves out stays as it is. Only a plugin has defaults of its own.
    func overridden(by entry: CatalogEntry?, isPlugin: Bool) throws -> EffectDescription {
        guard let entry else { return self }
        var effect = self
        effect.title = entry.title
        effect.summary = entry.summary ?? summary
        if entry.interaction != .none { effect.interaction = entry.interaction }
        effect.maxSampleOffset = entry.maxSampleOffset ?? maxSampleOffset
        effect.parameters = try parameters.map { own in
            try entry.parameters.first { $0.name == own.name }?.description(
                as: own.type, over: own, inheritsDefault: isPlugin) ?? own
        }
        return effect
    }
}
