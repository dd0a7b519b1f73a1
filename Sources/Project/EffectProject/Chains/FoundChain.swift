import EffectModel
import Support

/// An effect, in whatever form a caller has it, that a chain may name.
package protocol ChainMember: Sendable {
    var name: String { get }
    var file: FilePath { get }
}

extension ProjectEffect: ChainMember {}

/// A catalog's chain, with the effect that each step names.
package struct FoundChain<Member: ChainMember>: Sendable {
    package let entry: CatalogChain
    package let catalog: FilePath
    /// All of them, unless there is a `fault`.
    package fileprivate(set) var steps: [Member] = []
    /// A step has no effect, or the name is taken. Its `effect` is the name at fault.
    package fileprivate(set) var fault: Finding?

    package var name: String { entry.name }

    package func bound(by bind: (Member) throws -> BoundEffect) throws -> BoundChain {
        if let fault { throw Diagnostic(fault.message, at: fault.place, notes: fault.notes) }
        return try BoundChain(entry, effects: steps.map(bind))
    }
}

extension CatalogSet {
    /// The chains of the catalogs that apply to `effects`, which are those in `folder`. A catalog further up describes
    /// other effects too, so a chain of its counts only if every step is among these.
    package func chains<Member>(of effects: [Member], in folder: FilePath?) -> [FoundChain<Member>] {
        let catalogs = (effects.flatMap { files(applyingTo: $0.file) } + listed).uniqued(by: \.location)
        let folder = folder?.canonical
        return catalogs.sorted { $0.location < $1.location }.flatMap { file -> [FoundChain<Member>] in
            guard let entries = try? file.contents.get().chains, !entries.isEmpty else { return [] }
            let below = effects.filter { files(applyingTo: $0.file).contains { $0.location == file.location } }
            let isOwn = file.isListed || folder.flatMap(file.location.relative) != nil
            // Two targets may each have a chain of one name, as they may an effect.
            let rivals = files(applyingTo: file.location).flatMap { (try? $0.contents.get().chains) ?? [] }
            return entries.map { find($0, in: file, among: below, besides: rivals) }.filter {
                isOwn || $0.fault?.code != .notDeclared
            }
        }
    }

    private func find<Member>(
        _ entry: CatalogChain, in file: CatalogFile, among effects: [Member], besides rivals: [CatalogChain]
    )
        -> FoundChain<Member>
    {
        var chain = FoundChain<Member>(entry: entry, catalog: file.path)
        chain.steps = entry.steps.compactMap { step in effects.first { $0.name == step.effect } }
        if let step = entry.steps.first(where: { step in !chain.steps.contains { $0.name == step.effect } }) {
            let isChain = rivals.contains { $0.name == step.effect }
            let nearest = nearestName(to: step.effect, among: effects.map(\.name)).map { "did you mean '\($0)'?" }
            let remedy =
                isChain ? "a step cannot be a chain" : nearest ?? "declare it in this catalog's folder or below"
            chain.fault = Finding(
                .notDeclared, effect: step.effect, at: step.place,
                "the chain '\(entry.name)' names '\(step.effect)', and no effect is called that; \(remedy)")
        } else if effects.contains(where: { $0.name == entry.name })
            || rivals.last(where: { $0.name == entry.name })?.place != entry.place
        {
            chain.fault = Finding(
                .duplicate, effect: entry.name, at: entry.place,
                "an effect or another chain is called '\(entry.name)' too; rename this chain")
        }
        return chain
    }
}

extension Project {
    /// It reads no source.
    package var chainNames: [String] { applyingCatalogs.flatMap { (try? $0.contents.get().chains) ?? [] }.map(\.name) }

    package func chain(named name: String) throws -> (entry: CatalogChain, catalog: FilePath)? {
        try applyingCatalogs.compactMap { file in try file.chain(named: name).map { ($0, file.path) } }.first
    }

    private var applyingCatalogs: [CatalogFile] {
        files(of: FileKind.effects).uniqued(by: \.parent).flatMap(catalogs.files).uniqued(by: \.location)
    }

    package func chains<Member>(of effects: [Member]) -> [FoundChain<Member>] {
        catalogs.chains(of: effects, in: folder)
    }
}
