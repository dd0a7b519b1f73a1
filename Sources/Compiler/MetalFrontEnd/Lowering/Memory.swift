import ShaderIR
import Support

/// Allocates, loads and stores places. Every index is clamped, so no shader can reach outside an array.
final class Memory {
    private static let scalarLimit = 1 << 16

    private let math: ScalarMath
    private var storages: [Storage] = []
    private var builder: Builder { math.builder }

    init(_ math: ScalarMath) { self.math = math }

    /// A new place that holds zeros.
    func allocate(_ type: MetalType, for node: Node, isGlobal: Bool = false) throws -> Place {
        .local(try storage(for: type, instances: 1, node: node, isGlobal: isGlobal), index: math.constant(0))
    }

    /// A new place that holds `datum`.
    func temporary(_ datum: Datum, of type: MetalType, for node: Node) throws -> Place {
        let place = try allocate(type, for: node)
        try store(datum, in: place, for: node)
        return place
    }

    /// A place that holds `datum`, and that it is an error to change.
    func readOnlyCopy(of datum: Datum, type: MetalType, for node: Node) throws -> Place {
        let first = watermark
        let place = try temporary(datum, of: type, for: node)
        for storage in storages[first...] { storage.isReadOnly = true }
        return place
    }

    private func storage(for type: MetalType, instances: Int, node: Node, isGlobal: Bool) throws -> Storage {
        func variable(_ type: ValueType) -> Variable { builder.declare(type, count: instances) }
        func inner(_ type: MetalType, count: Int = 1) throws -> Storage {
            try storage(for: type, instances: instances * count, node: node, isGlobal: isGlobal)
        }
        let shape: Storage.Shape
        switch type {
        // Only numbers can be indexed at run time.
        case .scalar(.bool) where instances > 1: shape = .scalar(variable(.int), .bool)
        case .scalar(let kind): shape = .scalar(variable(kind.valueType), kind)
        case .texture: shape = .scalar(variable(.int), .int)
        case .pointer, .reference, .closure: shape = .pointer(target: variable(.int), offset: variable(.int))
        case .unknown(let spelling): throw node.unsupported(type: spelling)
        case .matrix(let kind, let columns, let rows): return try inner(.array(.vector(kind, rows), columns))
        case .array(let element, let count):
            guard count > 0, count <= Self.scalarLimit / instances else {
                throw node.error("an array must have from 1 to \(Self.scalarLimit) elements")
            }
            shape = .array(try inner(element, count: count), count: count)
        default:
            if case .record(let record) = type, let unsupportedFeature = record.unsupportedFeature {
                throw node.unsupported(unsupportedFeature)
            }
            let parts = try (type.parts ?? []).map { try inner($0) }
            if parts.count > 1 { for part in parts { part.markAsMember() } }
            shape = .parts(parts)
        }
        storages.append(
            Storage(id: storages.count + 1, type: type, shape: shape, instanceCount: instances, isGlobal: isGlobal))
        return storages[storages.count - 1]
    }

    /// A component, column, element or field.
    func part(_ position: Int, of place: Place) -> Place {
        switch place {
        case .local(let storage, let index):
            switch storage.shape {
            case .parts(let parts): return .local(parts[position], index: index)
            case .array(let element, let count): return .local(element, index: index * count + position)
            case .scalar, .pointer: return place
            }
        case .buffer(let buffer, let offset, let type):
            return type.part(position).map { .buffer(buffer, offset: offset + $0.offset, $0.type) } ?? place
        case .bytes(let storage, let offset, let type):
            return type.part(position).map { .bytes(storage, offset: offset + $0.offset, $0.type) } ?? place
        case .components(let components): return components[position]
        case .choice(let condition, let first, let second):
            return .choice(condition, part(position, of: first), part(position, of: second))
        }
    }

    /// A struct's field, or a union's member.
    func field(_ field: Node, at position: Int, of place: Place) throws -> Place {
        guard field.unit.isInUnion(field) else { return part(position, of: place) }
        try field.type().requireLayout(at: field)
        return try reinterpreted(place, as: field.type(), for: field)
    }

    /// The same bytes as another type.
    func reinterpreted(_ place: Place, as type: MetalType, for node: Node) throws -> Place {
        switch place {
        case .local(let storage, let index):
            try storage.type.requireLayout(at: node)
            return .bytes(storage, offset: index * storage.type.layout.size, type)
        case .buffer(let buffer, let offset, _): return .buffer(buffer, offset: offset, type)
        case .bytes(let storage, let offset, _): return .bytes(storage, offset: offset, type)
        case .choice(let condition, let first, let second):
            return try .choice(
                condition, reinterpreted(first, as: type, for: node), reinterpreted(second, as: type, for: node))
        case .components: throw node.unsupported("a swizzle as another type")
        }
    }

    /// One of `count` parts of one type, chosen at run time.
    func element(_ position: Term, of place: Place, count: Int) -> Place {
        let position = position.index(below: count)
        if let known = position.constant { return part(known.integer, of: place) }
        switch place {
        case .local(let storage, let index):
            if case .array(let element, _) = storage.shape { return .local(element, index: index * count + position) }
        case .buffer(let buffer, let offset, let type):
            if let element = type.part(0)?.type {
                return .buffer(buffer, offset: offset + position * element.layout.size, element)
            }
        case .bytes(let storage, let offset, let type):
            if let element = type.part(0)?.type {
                return .bytes(storage, offset: offset + position * element.layout.size, element)
            }
        case .choice(let condition, let first, let second):
            return .choice(
                condition, element(position, of: first, count: count), element(position, of: second, count: count))
        case .components: break
        }
        return (1..<count).reduce(part(0, of: place)) { .choice(position.equals($1), part($1, of: place), $0) }
    }

    func load(_ place: Place, for node: Node) throws -> Datum {
        func loadParts(_ count: Int) throws -> Datum {
            .parts(try (0..<count).map { try load(part($0, of: place), for: node) })
        }
        switch place {
        case .local(let storage, let index):
            func read(_ variable: Variable, _ kind: ScalarKind) -> Term {
                math.term(builder.load(from: variable, index: index.value), kind)
            }
            switch storage.shape {
            case .scalar(let variable, .bool) where storage.instanceCount > 1:
                return .scalar(read(variable, .int).converted(to: .bool))
            case .scalar(let variable, let kind): return .scalar(read(variable, kind))
            case .parts(let parts): return try loadParts(parts.count)
            case .array(_, let count): return try loadParts(count)
            case .pointer(let target, let offset):
                let pointer = Pointer(targets: storage.targets, target: read(target, .int), offset: read(offset, .int))
                return .pointer(pointer)
            }
        case .buffer(let buffer, let offset, let type):
            if case .scalar(let kind) = type { return .scalar(try buffer.read(kind, at: offset, for: node)) }
            guard let parts = type.parts else { throw node.unsupported("a read of this type from an argument's bytes") }
            return try loadParts(parts.count)
        case .bytes(let storage, let offset, let type):
            if case .scalar(let kind) = type { return .scalar(try load(kind, at: offset, of: storage, for: node)) }
            guard let parts = type.parts else { throw node.unsupported("a read of this type from a variable's bytes") }
            return try loadParts(parts.count)
        case .components(let components): return try loadParts(components.count)
        case .choice(let condition, let first, let second):
            return try .select(
                condition, math.predicated(on: condition) { try load(first, for: node) },
                math.predicated(on: ~condition) { try load(second, for: node) })
        }
    }

    func store(_ datum: Datum, in place: Place, for node: Node) throws {
        switch (place, datum) {
        case (.buffer, _): throw node.error("an array or data argument cannot be written to")
        case (.local(let storage, _), _) where storage.isReadOnly: throw node.unsupported("a change to this expression")
        case (.choice(let condition, let first, let second), _):
            try condition.branch { isTrue in try store(datum, in: isTrue ? first : second, for: node) }
        case (.local(let storage, let index), _):
            switch (storage.shape, datum) {
            case (.scalar(let variable, .bool), .scalar(let term)) where storage.instanceCount > 1:
                builder.store(term.converted(to: .int).value, in: variable, index: index.value)
            case (.scalar(let variable, _), .scalar(let term)):
                storage.lastConstant = term.constant == nil ? nil : term
                builder.store(term.value, in: variable, index: index.value)
            case (.pointer(let target, let offset), .pointer(let pointer)):
                storage.targets.formUnion(pointer.targets)
                builder.store(pointer.target.value, in: target, index: index.value)
                builder.store(pointer.offset.value, in: offset, index: index.value)
            case (.parts(let shapes), .parts(let parts)) where shapes.count == parts.count:
                try store(parts, in: place, for: node)
            case (.array(_, let count), .parts(let parts)) where count == parts.count:
                try store(parts, in: place, for: node)
            default: throw node.unsupported("this, since it mistook the value's type")
            }
        case (.bytes(let storage, let offset, _), .scalar(let term)):
            try store(term, at: offset, of: storage, for: node)
        case (.bytes, .pointer): throw node.unsupported("a pointer that is kept in a union")
        case (.components, _), (.bytes, _): try store(datum.parts, in: place, for: node)
        }
    }

    private func store(_ parts: [Datum], in place: Place, for node: Node) throws {
        for (position, datum) in parts.enumerated() { try store(datum, in: part(position, of: place), for: node) }
    }

    /// Throws if an ambiguous name has resolved to the wrong struct. `owner` is the scope of the right one's members.
    func requireStruct(_ owner: NameScope?, at place: Place, for node: Node) throws {
        guard case .local(let storage, _) = place, let name = owner?.path?.last,
            node.unit.ambiguousNames.contains(name),
            !storage.type.isRecord(withScope: owner)
        else { return }
        throw node.unsupported(
            "this use of '\(name)' with clang 22 or later, since two types have that name; rename one")
    }

    /// Whether the variables behind a place are still in scope.
    func isAlive(_ place: Place) -> Bool {
        guard case .local(let storage, _) = place, builder.isReachable else { return true }
        return isVisible(storage)
    }

    func isVisible(_ storage: Storage) -> Bool { storage.firstVariable.map(builder.isVisible) != false }

    func storage(withID id: Int) -> Storage { storages[id - 1] }

    /// Counts the targets of the pointers allocated before `watermark`, leaving out local ones allocated after it.
    func targetCount(before watermark: Int) -> Int {
        storages[..<watermark].reduce(0) { total, pointer in
            total
                + pointer.targets.count {
                    Pointer.storageID(of: $0).map { $0 <= watermark || storage(withID: $0).isGlobal } ?? true
                }
        }
    }

    /// How many storages there are so far. Later ones have greater ids.
    var watermark: Int { storages.count }
}

extension MetalType {
    fileprivate func isRecord(withScope scope: NameScope?) -> Bool {
        guard case .record(let record) = self else { return false }
        return record.node.unit.innerScope(of: record.node)?.path == scope?.path
    }
}
