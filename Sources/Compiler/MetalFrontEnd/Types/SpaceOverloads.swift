/// The functions of a file that are overloaded on address space. Clang sees no address spaces, so its choice among them
/// is made again here.
struct SpaceOverloads {
    /// What the overloads of one group share.
    private struct Key: Hashable {
        let scope: ObjectIdentifier
        let name: String
        let types: [String]

        init(_ function: Node, ignoringConst: Bool) {
            scope = ObjectIdentifier(function.scope)
            name = function.name
            let written = function.parameters.map { $0.spelling(.type) }
            types =
                ignoringConst
                ? written.map { $0.replacing("const ", with: "") }
                : written + ["\(function.spelling(.type).contains(") const"))"]
        }
    }

    /// A pointer or reference parameter, or a method's object, that is given something in another space.
    struct Mismatch {
        /// Nil for a method's object.
        let parameter: Node?
        let argument: Node
        let wanted, given: AddressSpace
    }

    /// The groups that clang takes for one function, each in the order of the source.
    let clashing: [[Node]]
    private let groups: [Key: [Node]]

    /// `functions` are those that were written, and their instances.
    init(of functions: [Node]) {
        func isMixed(_ group: [Node]) -> Bool { group.contains { $0.spaceSignature != group[0].spaceSignature } }
        let marked = Set(functions.filter { $0.spaceSignature.contains { $0 != .thread } }.map(\.name))
        let candidates = marked.isEmpty ? [] : functions.filter { marked.contains($0.name) }
        groups = Dictionary(grouping: candidates) { Key($0, ignoringConst: true) }.filter { isMixed($0.value) }
        clashing = Dictionary(grouping: candidates) { Key($0, ignoringConst: false) }.values.filter(isMixed)
    }

    /// The overload that Metal would call, where clang chose `function`. If none fits, clang's choice stands.
    func choose(_ function: Node, for call: Node, this: AddressSpace?) -> Node {
        guard !groups.isEmpty, let group = groups[Key(function, ignoringConst: true)] else { return function }
        // Clang has weighed `const`, so one of the same C++ type comes first.
        let fitting = ([function] + group).filter { Self.mismatch(calling: $0, in: call, this: this) == nil }
        return fitting.first { $0.spelling(.type) == function.spelling(.type) } ?? fitting.first ?? function
    }

    /// Whether Metal may choose another overload than `function`, by the address spaces of a call's arguments.
    func hasOthers(than function: Node) -> Bool { !groups.isEmpty && groups[Key(function, ignoringConst: true)] != nil }

    static func mismatch(calling function: Node, in call: Node, this: AddressSpace?) -> Mismatch? {
        let isConstruction = function.kind == "CXXConstructorDecl"
        var arguments = call.inner.dropFirst(isConstruction ? 0 : 1)
        if function.isMethod, !isConstruction, function[.storageClass] != "static" {
            let object = call.kind == "CXXOperatorCallExpr" ? arguments.removeFirst() : call.inner[0]
            // Metal gives a struct its copies, and a lambda its call, for every space.
            let isForEverySpace = function[.explicitlyDefaulted] != nil || function.isLambdaCall
            if !isForEverySpace, let given = call.receiverSpace(this: this), given != function.objectSpace {
                return Mismatch(parameter: nil, argument: object, wanted: function.objectSpace, given: given)
            }
        }
        for (parameter, argument) in zip(function.parameters, arguments) where argument.kind != "CXXDefaultArgExpr" {
            guard let indirection = parameter.indirection, let wanted = parameter.declaredPointeeSpace,
                let given = argument.space(as: indirection, this: this), given != wanted
            else { continue }
            return Mismatch(parameter: parameter, argument: argument, wanted: wanted, given: given)
        }
        return nil
    }
}

extension Node {
    var isLambdaCall: Bool { name == "operator()" && scope.isClosure }

    /// The space of `this` within a function, where that is known.
    var thisSpace: AddressSpace? {
        kind == "CXXConstructorDecl" || !isMethod || isLambdaCall ? nil : objectSpace
    }
}
