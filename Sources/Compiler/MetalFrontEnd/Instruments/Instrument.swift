import ShaderIR
import Support

/// Hooks that `Lowering` calls, by which an instrument adds code of its own to a shader.
protocol Instrument: AnyObject {
    /// The layer was sampled. The position is in points.
    func didSample(at position: [Term], color: [Term])
    /// An array was indexed. `isOutOfBounds` holds for the pixels that really use an index outside `0..<count`.
    func didIndex(_ index: Term, among count: Term, isOutOfBounds: Term)
    /// A variable was set, a condition tested or a result returned.
    func didCompute(_ name: String, _ datum: Datum, of type: MetalType, at place: SourcePlace?)
    /// A library function was called. It defined the values from index `first` on.
    func didCall(_ function: String, first: Int)
    func half(_ exact: Term, rounded: Term) -> Term
    /// Returns the result to use for a sine or cosine that Metal may approximate.
    func approximate(_ result: Term, of angle: Term) -> Term
    /// Returns the result to use for one component of a fast library function, which a device may get wrong.
    func result(_ exact: Term, of function: String, _ arguments: [Term]) -> Term
    /// Returns what a variable that is declared without a value is to start as, or nil for zero.
    func unset(_ name: String) -> Term?
}

extension Instrument {
    func didCompute(_ name: String, _ datum: Datum, of type: MetalType, at place: SourcePlace?) {}
    func didCall(_ function: String, first: Int) {}
    func half(_ exact: Term, rounded: Term) -> Term { rounded }
    func approximate(_ result: Term, of angle: Term) -> Term { result }
    func result(_ exact: Term, of function: String, _ arguments: [Term]) -> Term { exact }
    func unset(_ name: String) -> Term? { nil }
}

extension ScalarMath {
    /// Writes code that every pixel runs, but whose index checks count only where `condition` holds.
    func predicated<Output>(on condition: @autoclosure () -> Term, _ body: () throws -> Output) rethrows -> Output {
        guard instrument != nil else { return try body() }
        predicates.append(condition())
        defer { predicates.removeLast() }
        return try body()
    }

    /// Tells the instrument about an index, unless it is known to be in bounds.
    func checkIndex(_ index: @autoclosure () -> Term, among count: @autoclosure () -> Term) {
        guard let instrument else { return }
        let index = index().converted(to: .int)
        let count = count()
        let isOutOfBounds = predicates.reduce((index < 0) | (index >= count)) { $0 & $1 }
        if isOutOfBounds.constant?.bool != false {
            instrument.didIndex(index, among: count, isOutOfBounds: isOutOfBounds)
        }
    }
}
