import ShaderIR

extension Lowering {
    var nullPointer: Pointer { Pointer(targets: [], target: math.constant(0), offset: math.constant(0)) }

    func pointer(_ datum: Datum, for node: Node) throws -> Pointer {
        guard case .pointer(let pointer) = datum else { throw node.unsupported("this use of a pointer") }
        return pointer
    }

    func address(of place: Place, for node: Node) throws -> Pointer {
        switch place {
        case .local(let storage, let index):
            return Pointer(targets: [storage.id], target: math.constant(storage.id), offset: index)
        case .buffer(let buffer, let offset, _):
            let key = -1 - buffer.parameter
            buffers[key] = buffer
            return Pointer(targets: [key], target: math.constant(key), offset: offset)
        case .bytes(let storage, let offset, _):
            let key = Pointer.bytesKey - storage.id
            return Pointer(targets: [key], target: math.constant(key), offset: offset)
        case .choice(let condition, let first, let second):
            return try .select(condition, address(of: first, for: node), address(of: second, for: node))
        case .components: throw node.unsupported("a pointer or reference to a swizzle")
        }
    }

    /// The place that a pointer points at: a choice among those of its targets that are still in scope.
    func dereference(_ datum: Datum, as type: MetalType, for node: Node) throws -> Place {
        let pointer = try pointer(datum, for: node)
        if pointer.mayPointAtBytes { try type.requireLayout(at: node) }
        let places = pointer.targets.sorted().compactMap { key -> (Int, Place)? in
            if let buffer = buffers[key] { return (key, .buffer(buffer, offset: pointer.offset, type)) }
            guard let storage = Pointer.storageID(of: key).map(memory.storage), memory.isVisible(storage) else {
                return nil
            }
            if key < 0 { return (key, .bytes(storage, offset: pointer.offset, type)) }
            math.predicated(on: pointer.target.equals(key)) {
                math.checkIndex(pointer.offset, among: math.constant(storage.instanceCount))
            }
            return (key, .local(storage, index: pointer.offset.index(below: storage.instanceCount)))
        }
        // A null or dangling pointer reads zeros.
        guard let first = places.first else { return try memory.allocate(type, for: node) }
        return places.dropFirst().reduce(first.1) { .choice(pointer.target.equals($1.0), $1.1, $0) }
    }

    /// The same address in bytes, as a pointer of another type needs it.
    func inBytes(_ pointer: Pointer, for node: Node) throws -> Pointer {
        var cast = pointer
        for id in pointer.targets.sorted() where id > 0 {
            let place = Place.local(memory.storage(withID: id), index: pointer.offset)
            let bytes = try address(of: memory.reinterpreted(place, as: .void, for: node), for: node)
            cast = .select(pointer.target.equals(id), bytes, cast)
            cast.targets.remove(id)
        }
        return cast
    }

    func advance(_ pointer: Pointer, by count: Term, pointee: MetalType?, for node: Node) throws -> Pointer {
        let mayBeMember = pointer.targets.contains { $0 > 0 && memory.storage(withID: $0).isMember }
        guard !mayBeMember || count.constant?.integer == 0 else {
            throw node.unsupported("arithmetic on a pointer to a field or a component; use an array")
        }
        var moved = pointer
        moved.offset = try pointer.offset + count.converted(to: .int) * stride(of: pointer, pointee: pointee, for: node)
        return moved
    }

    /// `+`, `-` and the comparisons, with a pointer on either side.
    func pointerOperation(_ symbol: String, _ left: Datum, _ right: Datum, pointee: MetalType?, for node: Node) throws
        -> Datum
    {
        switch (left, right) {
        case (.pointer(let pointer), .scalar(let count)), (.scalar(let count), .pointer(let pointer)):
            let count = count.converted(to: .int)
            return .pointer(try advance(pointer, by: symbol == "-" ? -count : count, pointee: pointee, for: node))
        case (.pointer(let first), .pointer(let second)):
            guard let result = math.binary(symbol, first.offset, second.offset) else { break }
            switch symbol {
            case "-":
                return .scalar((result / (try stride(of: first, pointee: pointee, for: node))).converted(to: .long))
            case "==": return .scalar(result & first.target.equals(second.target))
            case "!=": return .scalar(result | first.target.differs(from: second.target))
            default: return .scalar(result)
            }
        default: break
        }
        throw node.unsupported("'\(symbol)' on a pointer")
    }

    private func stride(of pointer: Pointer, pointee: MetalType?, for node: Node) throws -> Int {
        guard pointer.mayPointAtBytes else { return 1 }
        guard !pointer.mayPointAtVariable else {
            throw node.unsupported("arithmetic on a pointer that may point into an argument or into a variable")
        }
        guard let pointee else { throw node.unsupported("this use of a pointer") }
        if case .unknown(let spelling) = pointee { throw node.unsupported("the type of \(spelling)") }
        // As clang allows, a pointer to void moves by bytes.
        if pointee == .void { return 1 }
        try pointee.requireLayout(at: node)
        return pointee.layout.size
    }
}
