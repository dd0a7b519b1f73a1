import ShaderCalls

extension Survey {
    /// Holds Swift calls against the effects. A call to a function that has a finding of its own stays unchecked.
    package func report(on swift: SwiftCalls) -> CallReport {
        let catalogued = effects.filter { $0.entry != nil && $0.isEntryTrusted }
        return CallReport(
            swift, declarations: effects.map(\.declaration),
            settledKinds: Dictionary(uniqueKeysWithValues: catalogued.map { ($0.name, $0.bound.signature.kind) }),
            broken: Set(swift.calls.compactMap(\.name)).filter(isInDoubt))
    }
}
