import ShaderIR

/// Reads and writes a variable as another type, as a union or a cast pointer does. A variable is a set of scalars and has
/// no bytes, so each access is put together from the scalars that it overlaps.
extension Memory {
    /// One of a variable's scalars, and where Metal lays it out.
    private struct Leaf {
        let offset: Int
        let kind: ScalarKind
        let place: Place

        func overlaps(_ start: Int, size: Int) -> Bool { offset < start + size && start < offset + kind.size }
    }

    /// The scalars of the instance that an access falls in, and each offset within it that the access may have.
    private struct Access {
        let leaves: [Leaf]
        let candidates: [(offset: Int, isChosen: Term)]
    }

    func load(_ kind: ScalarKind, at offset: Term, of storage: Storage, for node: Node) throws -> Term {
        if let half = Self.halves(of: kind, in: storage) {
            let parts = try [0, half.size].map { try load(half, at: offset + $0, of: storage, for: node) }
            let whole = ScalarKind.unsigned(size: kind.size)
            return Term(bits: parts[0].converted(to: whole) | parts[1].converted(to: whole) << half.bitWidth, as: kind)
        }
        let access = try access(kind, at: offset, of: storage, for: node)
        let zero = offset.math.constant(0, as: .unsigned(size: kind.size))
        let values = try access.candidates.map { start, isChosen in
            let bits = try access.leaves.filter { $0.overlaps(start, size: kind.size) }.map {
                Self.shifted(try load($0.place, for: node).terms[0].bits, by: $0.offset - start, to: zero.kind)
            }
            return (isChosen, bits.isEmpty ? zero : bits.combined { $0 | $1 })
        }
        return Term(bits: values.dropFirst().reduce(values[0].1) { $1.0.select($1.1, $0) }, as: kind)
    }

    func store(_ term: Term, at offset: Term, of storage: Storage, for node: Node) throws {
        if let half = Self.halves(of: term.kind, in: storage) {
            for start in [0, half.size] {
                try store(Self.shifted(term.bits, by: -start, to: half), at: offset + start, of: storage, for: node)
            }
            return
        }
        let access = try access(term.kind, at: offset, of: storage, for: node)
        for (start, isChosen) in access.candidates {
            for leaf in access.leaves where leaf.overlaps(start, size: term.kind.size) {
                let old = try load(leaf.place, for: node).terms[0]
                let unsigned = ScalarKind.unsigned(size: leaf.kind.size)
                let mask = Self.shifted(~term.bits.like(0), by: start - leaf.offset, to: unsigned)
                let bits = old.bits & ~mask | Self.shifted(term.bits, by: start - leaf.offset, to: unsigned)
                try store(.scalar(isChosen.select(Term(bits: bits, as: leaf.kind), old)), in: leaf.place, for: node)
            }
        }
    }

    /// The type of each half of a scalar that may span two of a storage's instances.
    private static func halves(of kind: ScalarKind, in storage: Storage) -> ScalarKind? {
        storage.type.layout.size.isMultiple(of: kind.size) ? nil : .unsigned(size: kind.size / 2)
    }

    /// Moves unsigned bits up by a number of bytes, or down if that is negative.
    private static func shifted(_ bits: Term, by bytes: Int, to kind: ScalarKind) -> Term {
        bytes < 0 ? (bits >> (-8 * bytes)).converted(to: kind) : bits.converted(to: kind) << (8 * bytes)
    }

    private func access(_ kind: ScalarKind, at offset: Term, of storage: Storage, for node: Node) throws -> Access {
        let (math, size) = (offset.math, storage.type.layout.size)
        math.checkIndex((offset < 0).select(offset, offset / size), among: math.constant(storage.instanceCount))
        let instance = Place.local(storage, index: (offset / size).index(below: storage.instanceCount))
        let within = offset % size
        // A packed struct's scalars may be anywhere.
        let leaves = try leaves(of: instance, storage.type, at: 0, for: node)
        let aligned = Set(stride(from: 0, to: size, by: kind.size)).union(leaves.map(\.offset)).sorted()
        let offsets = within.constant.map { [$0.integer] } ?? aligned
        return Access(leaves: leaves, candidates: offsets.map { ($0, within.equals($0)) })
    }

    private func leaves(of place: Place, _ type: MetalType, at offset: Int, for node: Node) throws -> [Leaf] {
        if case .scalar(let kind) = type { return [Leaf(offset: offset, kind: kind, place: place)] }
        guard let count = type.parts?.count else { throw node.unsupported("a pointer's bytes as another type") }
        return try (0..<count).flatMap { position in
            try type.part(position).map {
                try leaves(of: part(position, of: place), $0.type, at: offset + $0.offset, for: node)
            } ?? []
        }
    }
}
