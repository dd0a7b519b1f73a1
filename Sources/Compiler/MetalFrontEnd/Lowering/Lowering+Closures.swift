import ShaderIR

/// A variable that a lambda has captured. A closure cannot be assigned to, so all its copies share their captures.
struct Capture {
    static let thisKey = "this"

    /// The variable's id, the name of a capture with an initialiser, or `thisKey`.
    let key: String
    let place: Place
    /// If set, `place` holds the address of an object of this type, which is chosen at run time.
    var pointee: MetalType?
}

/// Lowers lambdas. A closure's value is a pointer to an empty storage, whose id is its key in `closures`.
extension Lowering {
    func closure(_ lambda: Node) throws -> Datum {
        var captures: [Capture] = []
        // The closure's struct comes first, and then what each of its fields is set to.
        for (field, given) in zip(lambda.inner[0].fields, lambda.inner.dropFirst()) {
            guard let key = given.starts(after: field) ? field.captureName : given.capturedKey,
                !captures.contains(where: { $0.key == key })
            else { throw field.unsupported("a capture with an initialiser within a macro; capture a variable") }
            captures.append(try capture(given, as: key, in: field, of: lambda))
        }
        let identity = try address(of: memory.allocate(.void, for: lambda, isGlobal: true), for: lambda)
        for id in identity.targets { closures[id] = captures }
        return .pointer(identity)
    }

    /// The places of all that the closure at `place` captured.
    func captures(ofClosureAt place: Place, for call: Node) throws -> [String: Place] {
        let targets = try pointer(memory.load(place, for: call), for: call).targets
        guard targets.count == 1, let captures = targets.first.flatMap({ closures[$0] }) else {
            throw call.unsupported("a choice between closures")
        }
        let places = try captures.map { capture in
            guard let pointee = capture.pointee else { return (capture.key, capture.place) }
            return (capture.key, try dereference(memory.load(capture.place, for: call), as: pointee, for: call))
        }
        return Dictionary(uniqueKeysWithValues: places)
    }

    private func capture(_ given: Node, as key: String, in field: Node, of lambda: Node) throws -> Capture {
        /// The closure may outlive the function that made it, so what it holds is declared at the shader's start.
        func keep(_ datum: Datum, of type: MetalType) throws -> Place {
            let place = try builder.atStart { try memory.allocate(type, for: given, isGlobal: true) }
            try memory.store(datum, in: place, for: given)
            return place
        }
        let isThis = given.kind == "CXXThisExpr"
        guard field.isReference || isThis else {
            guard !lambda.isMutableLambda else { throw lambda.unsupported("a mutable lambda that captures by value") }
            return Capture(key: key, place: try keep(value(given), of: given.type()))
        }
        guard let object = isThis ? frame.this : try place(given) else { throw given.unsupported("'this' here") }
        if case .local(_, let index) = object, index.constant != nil { return Capture(key: key, place: object) }
        let type = isThis ? given.type().pointee ?? .void : given.type()
        let holder = try keep(.pointer(address(of: object, for: given)), of: .pointer(type))
        return Capture(key: key, place: holder, pointee: type)
    }
}

extension Node {
    /// The variable, or `this`, that a capture's initialiser reads.
    fileprivate var capturedKey: String? {
        if kind == "CXXThisExpr" { return Capture.thisKey }
        return kind == "DeclRefExpr" ? object(.referencedDecl)?.id : inner.first?.capturedKey
    }

    fileprivate var captureName: String? { nameToken.flatMap { $0.isInMacro ? nil : source?.word(at: $0.offset) } }

    fileprivate func starts(after other: Node) -> Bool {
        (place?.line ?? 0, place?.column ?? 0) > (other.place?.line ?? 0, other.place?.column ?? 0)
    }

    fileprivate var isMutableLambda: Bool {
        let members = inner[0].inner.flatMap { $0.kind == "FunctionTemplateDecl" ? $0.inner : [$0] }
        return members.first { $0.name == "operator()" }?.spelling(.type).contains(") const") == false
    }
}
