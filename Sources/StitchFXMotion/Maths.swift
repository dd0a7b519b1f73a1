#if canImport(Darwin)
    import Darwin
#else
    import Glibc
#endif

/// The C library's maths, under names that spare every other file the choice of platform.
enum Maths {
    static func sine(_ angle: Double) -> Double { sin(angle) }
    static func cosine(_ angle: Double) -> Double { cos(angle) }
    static func arcsine(_ value: Double) -> Double { asin(value) }
    static func exponential(_ power: Double) -> Double { exp(power) }
}

extension Double {
    func clamped(to range: ClosedRange<Double>) -> Double {
        Swift.min(Swift.max(self, range.lowerBound), range.upperBound)
    }
}
