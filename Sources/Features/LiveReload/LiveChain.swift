import EffectModel
import EffectProject
import Support

extension LiveEffect: ChainMember {}

/// A catalog's chain, with the last good builds of its steps.
package struct LiveChain: Sendable {
    package let bound: BoundChain
    package let catalog: FilePath
    package let steps: [LiveEffect]
}

extension ProjectSnapshot {
    /// Those that the catalogs name, as `--input` takes them.
    package var pictures: [FilePath] {
        (effects.flatMap(\.bound.namedPictures) + chains.flatMap(\.bound.namedPictures)).uniqued(by: \.self)
    }

    /// A chain with a fault is the fault of its catalog. That waits while a step may be yet to build, or has a fault of its own.
    mutating func add(_ found: [FoundChain<LiveEffect>]) {
        var faults: [(catalog: FilePath, fault: Diagnostic)] = []
        for chain in found {
            do {
                chains.append(
                    LiveChain(bound: try chain.bound(by: \.bound), catalog: chain.catalog, steps: chain.steps))
            } catch {
                if chain.fault?.code != .notDeclared || !isBuilding && brokenFiles.isEmpty {
                    faults.append((chain.catalog, Diagnostic(explaining: error)))
                }
            }
        }
        chains = chains.uniqued(by: \.bound.name)
        brokenFiles += faults.grouped(by: \.catalog).map {
            BrokenFile(path: $0[0].catalog, diagnostics: $0.map(\.fault))
        }
    }
}
