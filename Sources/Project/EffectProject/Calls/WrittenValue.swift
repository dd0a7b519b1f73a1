import Support

/// A numeric value that can be read from Swift source without running it.
package struct WrittenValue: Hashable, Sendable, Codable {
    /// The components or elements, all finite, with colours premultiplied.
    package var components: [Float]
    /// Whether the call always passes this. If not, it is one of the values that it can pass: a variable's first, a
    /// parameter's default, one caller's or one arm of a condition.
    package var isFixed: Bool
    /// The least and the greatest that a `float` is known to be given.
    package var range: ClosedRange<Float>?
    /// Whether a slider gives the range, and so every value within it.
    package var isSlider = false
    /// Where the call passes it.
    package var place: SourcePlace

    package init(_ components: [Float], isFixed: Bool, range: ClosedRange<Float>? = nil, at place: SourcePlace) {
        self.components = components
        self.isFixed = isFixed
        self.range = range
        self.place = place
    }

    /// Whether the app draws with it. A variable that starts at zero may only be waiting to be measured or set.
    package var isShown: Bool { isFixed || range != nil || components.contains { $0 != 0 } }
}
