/// A number, vector or colour evaluated from source.
struct NumericValue {
    var values: [Double]
    /// False if the program may use another value.
    var isFixed = true
    /// False if it may be an integer, whose division rounds.
    var isFloating = true
    /// Of a number that is known to take several values.
    var range: ClosedRange<Double>?
    /// Whether it takes every value in `range`.
    var isSlider = false
}

extension NumericValue {
    /// Concatenates the parts. Nil unless every one is known.
    init?(joining parts: [NumericValue?]) {
        let known = parts.compactMap { $0 }
        guard known.count == parts.count else { return nil }
        self.init(
            values: known.flatMap(\.values), isFixed: known.allSatisfy(\.isFixed),
            isFloating: known.contains(where: \.isFloating))
    }

    /// One value for all that an expression may give. It starts as the first that is not zero, unless a slider sets it.
    init?(anyOf alternatives: [NumericValue?]) {
        let known = alternatives.compactMap { $0 }
        guard let first = known.first else { return nil }
        self = known.contains(where: \.isSlider) ? first : known.first { $0.values.contains { $0 != 0 } } ?? first
        isFixed = alternatives.allSatisfy { $0?.isFixed == true && $0?.values == first.values }
        isSlider = known.contains(where: \.isSlider)
        let ends = known.flatMap { $0.values + ($0.range.map { [$0.lowerBound, $0.upperBound] } ?? []) }
        guard known.allSatisfy({ $0.values.count == 1 }), ends.allSatisfy(\.isFinite) else { return }
        range = ends.min()! < ends.max()! ? ends.min()!...ends.max()! : nil
    }

    func map(_ transform: ([Double]) -> [Double]?) -> NumericValue? {
        transform(values).map { NumericValue(values: $0, isFixed: isFixed, isFloating: isFloating) }
    }

    /// Applies a function of numbers that is monotonic in each. A range carries over if only one of them has one.
    static func applying(_ function: ([Double]) -> Double?, to operands: [NumericValue?]) -> NumericValue? {
        guard let joined = NumericValue(joining: operands), joined.values.count == operands.count,
            var result = joined.map({ function($0).map { [$0] } })
        else { return nil }
        let ranged = operands.indices.filter { operands[$0]!.range != nil }
        guard ranged.count == 1, let varying = operands[ranged[0]], let range = varying.range else { return result }
        let ends = [range.lowerBound, range.upperBound].compactMap { end -> Double? in
            var numbers = joined.values
            numbers[ranged[0]] = end
            return function(numbers)
        }
        guard ends.count == 2, ends.allSatisfy(\.isFinite), ends[0] != ends[1] else { return result }
        result.range = ends.min()!...ends.max()!
        result.isSlider = varying.isSlider
        return result
    }
}
