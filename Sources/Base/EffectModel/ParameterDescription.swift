/// One of an effect's params.
public struct ParameterDescription: Hashable, Sendable, Codable {
    public package(set) var name: String
    public package(set) var type: ParameterType
    /// The components or elements, with colours premultiplied. Empty for data and images.
    public package(set) var defaultValue: [Float]
    /// One for each component; a float array has one for all its elements.
    public package(set) var minimum: [Float]?
    /// As `minimum`.
    public package(set) var maximum: [Float]?
    /// What a slider snaps to.
    public package(set) var step: Float?

    package init(name: String, type: ParameterType, defaultValue: [Float]) {
        self.name = name
        self.type = type
        self.defaultValue = defaultValue
    }

    /// The limits of a `float` that has both.
    package var range: ClosedRange<Float>? {
        get { minimum.flatMap { low in maximum.map { low[0]...$0[0] } } }
        set {
            minimum = newValue.map { [$0.lowerBound] }
            maximum = newValue.map { [$0.upperBound] }
        }
    }

    /// The components of a value, each brought within its range.
    package func clamped(_ numbers: [Float]) -> [Float] {
        numbers.enumerated().map { place, number in
            let low = minimum.map { $0[place % $0.count] }
            let high = maximum.map { $0[place % $0.count] }
            return min(max(number, low ?? number), high ?? .infinity)
        }
    }
}
