import Support

/// A type's size and alignment in Metal, in bytes.
struct Layout {
    var size = 0
    var alignment = 1
    /// The offsets of a struct's fields.
    var offsets: [Int] = []
}

extension Layout {

    /// `packed` drops a field's own alignment, `alignas` raises it, and `#pragma pack` caps the result.
    fileprivate init(ofRecord record: Node) {
        let cap = record.attributes.first { $0.kind == "MaxFieldAlignmentAttr" }?[.value].flatMap { Int($0) }
        for field in record.fields {
            let own = field.type().layout
            let isPacked = record.hasAttribute("PackedAttr") || field.hasAttribute("PackedAttr")
            let fieldAlignment = min(max(isPacked ? 1 : own.alignment, field.requestedAlignment), cap ?? .max)
            let offset = record[.tagUsed] == "union" ? 0 : size.roundedUp(to: fieldAlignment)
            offsets.append(offset)
            size = max(size, offset + own.size)
            alignment = max(alignment, fieldAlignment)
        }
        alignment = max(alignment, record.requestedAlignment)
        size = max(size, 1).roundedUp(to: alignment)
    }
}

extension MetalType {
    /// Only for a type that `requireLayout` accepts.
    var layout: Layout {
        switch self {
        case .scalar(let kind): return Layout(size: kind.size, alignment: kind.size)
        case .vector(let kind, let count, true): return Layout(size: count * kind.size, alignment: kind.size)
        case .vector(let kind, let count, false):
            let size = kind.size * (count == 3 ? 4 : count)
            return Layout(size: size, alignment: size)
        case .matrix(let kind, let columns, let rows): return MetalType.array(.vector(kind, rows), columns).layout
        case .array(let element, let count):
            let element = element.layout
            return Layout(size: count * element.size, alignment: element.alignment)
        case .record(let record): return Layout(ofRecord: record.node)
        default: return Layout(size: 8, alignment: 8)
        }
    }

    /// Where a component, column, element or field starts, and its type.
    func part(_ position: Int) -> (offset: Int, type: MetalType)? {
        if case .array(let element, _) = self { return (position * element.layout.size, element) }
        guard let part = parts?[position] else { return nil }
        if case .record(let record) = self, !record.isUnion { return (layout.offsets[position], part) }
        return (position * part.layout.size, part)
    }

    /// Throws unless we know how a device lays this type out.
    func requireLayout(at use: Node) throws(Diagnostic) {
        switch self {
        case .scalar, .vector, .matrix, .pointer, .reference: break
        case .array(let element, _): try element.requireLayout(at: use)
        case .record(let record):
            if let unsupportedFeature = record.unsupportedFeature { throw use.unsupported(unsupportedFeature) }
            for field in record.node.fields {
                if field.unit.usesAlignedAlias(field) {
                    throw field.unsupported("a member that is aligned by its type's alias; use alignas on the member")
                }
                try field.type().requireLayout(at: use)
            }
        case .unknown(let spelling): throw use.unsupported(type: spelling)
        case .void, .texture, .layer, .sampler, .detail, .closure, .initializerList:
            throw use.unsupported("the size of this type")
        }
    }
}

extension Node {
    /// What a declaration's `alignas` and `aligned` ask for. A bare `aligned` is the largest that any type needs.
    fileprivate var requestedAlignment: Int {
        attributes.filter { $0.kind == "AlignedAttr" }.map { $0.explicitValue.flatMap { Int($0) } ?? 16 }.max() ?? 1
    }
}

extension Int {
    fileprivate func roundedUp(to multiple: Int) -> Int { (self + multiple - 1) / multiple * multiple }
}
