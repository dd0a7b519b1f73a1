import Support

/// The type of a Metal value. An enum is represented by its underlying integer, and a `metal::array` by a plain array.
indirect enum MetalType: Equatable {
    case void
    case scalar(ScalarKind)
    case vector(ScalarKind, Int, isPacked: Bool = false)
    case matrix(ScalarKind, columns: Int, rows: Int)
    case array(MetalType, Int)
    case record(Record)
    case pointer(MetalType)
    case reference(MetalType)
    case initializerList(MetalType)
    case texture(ScalarKind)
    case layer, sampler
    case detail(DetailOption)
    /// The type of a lambda.
    case closure
    /// A type that StitchFX cannot run, with its spelling.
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
        case .record(let record) where record.isUnion:
            Array(repeating: .scalar(record.word), count: layout.size / record.word.size)
        case .record(let record): record.node.fields.map { $0.type() }
        // Its start and its end.
        case .initializerList(let element): [.pointer(element), .pointer(element)]
        case .sampler: Array(repeating: .scalar(.int), count: Sampler.Setting.allCases.count)
        case .detail(let option): Array(repeating: .scalar(.float), count: option.numberCount)
        case .void, .layer: []
        case .scalar, .closure, .pointer, .reference, .texture, .unknown: nil
        }
    }

    var withoutReference: MetalType { if case .reference(let referent) = self { referent } else { self } }

    var pointee: MetalType? {
        switch self {
        case .pointer(let pointee), .reference(let pointee): pointee
        default: nil
        }
    }
}

/// A struct that the user declared.
struct Record: Equatable {
    let node: Node

    static func == (left: Record, right: Record) -> Bool { left.node === right.node }

    var isUnion: Bool { node[.tagUsed] == "union" }

    /// What a union is stored as. Its members are read from those words' bytes.
    var word: ScalarKind { .unsigned(size: min(MetalType.record(self).layout.alignment, 4)) }

    /// The feature of it that StitchFX cannot run, if any, in words for a message.
    var unsupportedFeature: String? {

        if node.isShadowed { return "a struct that a function's own '\(node.name)' hides; rename one" }
        if node.flag(.bases) { return "a struct with a base class" }
        if node.fields.contains(where: { $0.flag(.isBitfield) }) { return "a struct with bit fields" }
        if let attribute = ([node] + node.fields).lazy.compactMap(\.unknownAttribute).first {
            return "a struct with an attribute that is clang's \(attribute.kind)"
        }
        let hasDestructor = node.inner.contains {
            $0.kind == "CXXDestructorDecl" && $0[.explicitlyDefaulted] == nil && $0.body?.inner.isEmpty != true
        }
        return hasDestructor ? "a struct with a destructor" : nil
    }
}
