import Support

/// What one pixel computed, in the order that it did so.
package struct Trace: Sendable {
    package enum Event: Hashable, Sendable {
        /// The name is a variable's, or the keyword of a condition or a `return`.
        case value(name: String, TracedValue)
        /// Of the layer, at a position in points.
        case sample(position: TracedValue, color: TracedValue)
        case outOfBounds(index: Int, count: Int)
    }

    package struct Step: Hashable, Sendable {
        package let place: SourcePlace
        package let event: Event
    }

    /// Steps past this many are counted and not kept.
    package static let stepLimit = 200_000

    package internal(set) var steps: [Step] = []
    package internal(set) var droppedStepCount = 0
    /// Premultiplied, and not yet clamped. Nil if the trace gave up in `unfinishedLoop`.
    package internal(set) var color: SIMD4<Float>?
    package internal(set) var unfinishedLoop: SourcePlace?
    /// Of the first sample position that is not finite, or else of such a channel of the colour.
    package internal(set) var nonFinite: Birth?
}
