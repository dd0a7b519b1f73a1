import SIMDCodeGen

/// Which kernels a library holds.
package enum Kernels: Hashable, Sendable {
    case only(InstructionSet)
    /// One for each instruction set of this architecture. The library picks one when it is loaded.
    case all
    /// The same pixels as `only`, sooner compiled and slower drawn. If the cache has `only`, it is that.
    case quick(InstructionSet)

    var instructionSets: [InstructionSet] {
        switch self {
        case .only(let one), .quick(let one): [one]
        case .all: InstructionSet.native
        }
    }

    var effort: Effort { if case .quick = self { .quick } else { .tuned } }
}
