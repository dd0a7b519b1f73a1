import EffectModel
import ShaderIR

/// An lvalue: where a value lives.
indirect enum Place {
    /// One of the storage's instances.
    case local(Storage, index: Term)
    /// A byte offset into a param.
    case buffer(Buffer, offset: Term, MetalType)
    /// A byte offset into a variable that is seen as another type.
    case bytes(Storage, offset: Term, MetalType)
    /// A swizzle.
    case components([Place])
    /// The first place if the condition holds, and otherwise the second.
    case choice(Term, Place, Place)
}

/// The IR variables behind an object, one for each of its scalars. An array of structs is stored as a struct of arrays:
/// each field has many instances, and one index picks the same struct in all of them.
final class Storage {
    /// How the object is split into variables.
    enum Shape {
        case scalar(Variable, ScalarKind)
        case parts([Storage])
        case array(Storage, count: Int)
        case pointer(target: Variable, offset: Variable)
    }

    let id: Int
    /// Of one instance.
    let type: MetalType
    let shape: Shape
    let instanceCount: Int
    let isGlobal: Bool
    /// What was last stored in it, if that was a constant. It says nothing of what a branch or a loop may store.
    var lastConstant: Term?
    /// Whether it is one of several fields or components, so that what lies after it in memory is another storage.
    private(set) var isMember = false
    /// Whether it is a copy of something that has no place, so that a change to it would be lost.
    var isReadOnly = false
    /// For a pointer, everything that it has been pointed at.
    var targets: Set<Int> = []

    init(id: Int, type: MetalType, shape: Shape, instanceCount: Int, isGlobal: Bool) {
        self.type = type
        self.id = id
        self.shape = shape
        self.instanceCount = instanceCount
        self.isGlobal = isGlobal
    }

    func markAsMember() {
        isMember = true
        if case .parts(let parts) = shape, parts.count == 1 { parts[0].markAsMember() }
    }

    var firstVariable: Variable? {
        switch shape {
        case .scalar(let variable, _), .pointer(let variable, _): variable
        case .parts(let parts): parts.lazy.compactMap(\.firstVariable).first
        case .array(let element, _): element.firstVariable
        }
    }
}

/// An array or data param.
struct Buffer {
    let parameter: Int
    let type: ParameterType
}

/// A pointer, as an offset and a run-time choice among the objects that it may point at. The IR has no addresses.
struct Pointer {
    /// The key of a storage's bytes is this less its id, and so below that of any buffer.
    static let bytesKey = -1_000_000

    /// The id of the storage that a key stands for, whole or as bytes. Nil for a buffer.
    static func storageID(of key: Int) -> Int? { key > 0 ? key : key < bytesKey ? bytesKey - key : nil }

    /// The values that `target` may have besides 0, which is null: a storage's id, or the negative key of some bytes.
    var targets: Set<Int>
    var target: Term
    /// In instances of a storage, or else in bytes.
    var offset: Term

    var mayPointAtBytes: Bool { targets.contains { $0 < 0 } }
    var mayPointAtVariable: Bool { targets.contains { $0 >= 0 } }

    static func select(_ condition: Term, _ ifTrue: Pointer, _ ifFalse: Pointer) -> Pointer {
        Pointer(
            targets: ifTrue.targets.union(ifFalse.targets),
            target: condition.select(ifTrue.target, ifFalse.target),
            offset: condition.select(ifTrue.offset, ifFalse.offset))
    }
}
