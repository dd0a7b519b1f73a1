import EffectModel
import EffectProject
import Support

extension CataloguedEffect: ChainMember {}

extension CompletenessCheck {
    /// Those that have no fault.
    package var chains: [(bound: BoundChain, steps: [CataloguedEffect])] {
        foundChains.compactMap { chain in (try? chain.bound(by: \.bound)).map { ($0, chain.steps) } }
    }

    /// An effect that has a fault of its own gives its chains no other.
    var chainFindings: [Finding] {
        foundChains.compactMap { chain in
            if let fault = chain.fault {
                let name = fault.effect ?? ""
                return isInDoubt(name) || isInOtherFile(name) ? nil : fault
            }
            guard chain.steps.allSatisfy(\.isEntryTrusted),
                case .failure(let error) = Result(catching: { try chain.bound(by: \.bound) })
            else { return nil }
            return Finding(.catalogMismatch, effect: chain.name, error: error, orAt: chain.entry.place)
        }
    }

    /// For the pictures that entries and chains name, and that cannot be read.
    var pictureFindings: [Finding] {
        let ofEffects = effects.compactMap { effect in
            effect.entry.map { (effect.name, $0.place, effect.bound.namedPictures) }
        }
        let ofChains = chains.map { ($0.bound.name, $0.bound.entry.place, $0.bound.namedPictures) }
        return (ofEffects + ofChains).flatMap { name, place, pictures in
            pictures.uniqued(by: \.self).compactMap { path -> Finding? in
                guard BundledSubject(reference: path) == nil, let error = path.readError else { return nil }
                return Finding(
                    .catalogMismatch, effect: name, at: place,
                    "'\(name)' names the picture '\(path)', which cannot be read: \(error)")
            }
        }
    }
}
