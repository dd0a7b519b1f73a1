import Support

/// An enum is its underlying integer, and a `metal::array` a plain array.
indirect enum MetalType: Equatable {
    case void
    case scalar(ScalarKind)
    case vector(ScalarKind, Int, isPacked: Bool = false)
    case matrix(ScalarKind, columns: Int, rows: Int)
    case array(MetalType, Int)
    case record(Record)
    case pointer(MetalType)
    case reference(MetalType)
    case texture(ScalarKind)
    case layer, sampler
    /// A type with nothing in it that matters here, such as a lambda's or a level of detail.
    case empty
    /// One that we cannot run, as it was spelled.
    case unknown(String)

    /// The kind of a scalar, or of a vector's or matrix's components.
    var component: ScalarKind? {
        switch self {
        case .scalar(let kind), .vector(let kind, _, _), .matrix(let kind, _, _): kind
        default: nil
        }
    }

    /// The components, columns, elements or fields. Nil for a type that is not made of parts.
    var parts: [MetalType]? {
        switch self {
        case .vector(let kind, let count, _): Array(repeating: .scalar(kind), count: count)
        case .matrix(let kind, let columns, let rows): Array(repeating: .vector(kind, rows), count: columns)
        case .array(let element, let count): Array(repeating: element, count: count)
        case .record(let record): record.node.fields.map { $0.type() }
        case .sampler: Array(repeating: .scalar(.int), count: Sampler.Setting.allCases.count)
        case .void, .layer, .empty: []
        case .scalar, .pointer, .reference, .texture, .unknown: nil
        }
    }

    var pointee: MetalType? {
        switch self {
        case .pointer(let pointee), .reference(let pointee): pointee
        default: nil
        }
    }

    /// How Metal lays it out in memory.
    var layout: (size: Int, alignment: Int, offsets: [Int]) {
        if case .scalar(let kind) = self { return (kind.size, kind.size, []) }
        guard let parts else { return (8, 8, []) }
        var (size, alignment, offsets) = (0, 1, [Int]())
        for part in parts.map(\.layout) {
            offsets.append(size.roundedUp(to: part.alignment))
            (size, alignment) = (offsets[offsets.count - 1] + part.size, max(alignment, part.alignment))
        }
        if case .vector(let kind, let count, false) = self { alignment = kind.size * (count == 3 ? 4 : count) }
        return (max(size, 1).roundedUp(to: alignment), alignment, offsets)
    }
}

/// A struct of the user's.
struct Record: Equatable {
    let node: Node

    static func == (left: Record, right: Record) -> Bool { left.node === right.node }

    /// What about it we cannot run, if anything.
    var obstacle: String? {
        if node[.tagUsed] == "union" { return "a union" }
        if node.hasNamesake { return "a struct that a function's own '\(node.name)' hides; rename one" }
        if node.flag(.bases) { return "a struct with a base class" }
        if node.fields.contains(where: { $0.flag(.isBitfield) }) { return "a struct with bit fields" }
        let hasDestructor = node.inner.contains {
            $0.kind == "CXXDestructorDecl" && $0[.explicitlyDefaulted] == nil && $0.body?.inner.isEmpty != true
        }
        return hasDestructor ? "a struct with a destructor" : nil
    }
}

extension Int {
    fileprivate func roundedUp(to multiple: Int) -> Int { (self + multiple - 1) / multiple * multiple }
}
