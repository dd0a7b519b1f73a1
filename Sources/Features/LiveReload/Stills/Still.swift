import EffectModel
import EffectProject
import Support

/// What one of `--out`'s PNGs shows: an effect, or a chain.
package struct Still: Sendable {
    package let name: String
    package let steps: [LiveEffect]
    /// For each step, what the catalogs give it beyond its library's defaults.
    let values: [[String: ParameterValue]]
    let subject: FilePath?
    package let isChain: Bool

    package var revision: Int { steps.map(\.revision).max()! }
    package var isBuilt: Bool { steps.allSatisfy(\.isBuilt) }
    var libraries: [FilePath] { steps.map(\.library) }

    fileprivate init(_ steps: [LiveEffect], of chain: BoundChain? = nil) {
        name = chain?.name ?? steps[0].name
        self.steps = steps
        values = steps.indices.map {
            steps[$0].bound.pictures.mapValues(ParameterValue.file).merging(chain?.values[$0] ?? [:]) { $1 }
        }
        subject = chain?.subject ?? steps[0].bound.subject
        isChain = chain != nil
    }
}

extension ProjectSnapshot {
    package var stills: [Still] { effects.map { Still([$0]) } + chains.map { Still($0.steps, of: $0.bound) } }
}
