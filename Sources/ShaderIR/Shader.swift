import Support

/// What one pixel computes: a single body of scalar code, with every call inlined.
///
/// Statements run in order. A value is defined once, and is visible from there to the end of its region, nested regions
/// included; constants are visible everywhere. Values leave a region only through its ending. No operation can trap or
/// has an effect, so any of them may be computed early, or for a pixel that does not need it.
package struct Shader: Sendable {
    package internal(set) var values: [ValueInfo] = []
    package internal(set) var variables: [VariableInfo] = []
    /// Yields the pixel's red, green, blue and alpha: premultiplied, and not yet clamped.
    package internal(set) var body = Region()

    package subscript(value: Value) -> ValueInfo { values[value.index] }
    package subscript(variable: Variable) -> VariableInfo { variables[variable.index] }
}

package struct Value: Hashable, Sendable {
    package let index: Int
}

package struct ValueInfo: Sendable {
    package enum Definition: Hashable, Sendable {
        case constant(Constant)
        case operation(Operation, [Value])
        /// What a load, a branch or a scope gives, or a loop carries.
        case result
    }

    package let type: ValueType
    package let definition: Definition
    package let place: SourcePlace?
    /// Whether it follows from the frame alone, with no pixel or statement involved.
    package let isInvariant: Bool

    package var constant: Constant? {
        if case .constant(let constant) = definition { constant } else { nil }
    }

    package var operation: Operation? {
        if case .operation(let operation, _) = definition { operation } else { nil }
    }

    package var operands: [Value] {
        if case .operation(_, let operands) = definition { operands } else { [] }
    }
}

/// An array of scalars that can be written. Optimisation leaves only those that are indexed at run time.
package struct Variable: Hashable, Sendable {
    package let index: Int
}

package struct VariableInfo: Sendable {
    package let type: ValueType
    package let count: Int
}
