import MetalFrontEnd
import StitchFXHost
import Support

/// The sanitizer's results over a whole view. Each kind of fault is given at the first pixel that has it.
package struct Measurement: Sendable {
    private typealias Faults = SanitizedShader.Faults

    package let width, height: Int
    /// Row by row. Each channel is clamped alone, so a colour may be above its alpha.
    package private(set) var colors: [Picture.Pixel] = []
    /// How far from its pixel any sample of the layer lies on each axis, in points.
    package private(set) var reach = SIMD2<Float>.zero
    /// The most samples of the layer that any pixel takes.
    package private(set) var sampleCount = 0
    package private(set) var nonFinite: (pixel: SIMD2<Int>, isSamplePosition: Bool)?
    package private(set) var outOfBounds: (pixel: SIMD2<Int>, place: SourcePlace, index: Int, count: Int)?

    /// How many pixels show a NaN or have sampled at no position, how many have any value that is not finite, and how many
    /// have used an index out of bounds.
    private(set) var nanCount = 0, nonFiniteCount = 0, outOfBoundsCount = 0
    private(set) var meetsUndefinedMaths = false

    init(_ words: [UInt32], width: Int, indexPlaces: [SourcePlace]) {
        self.width = width
        height = words.count / (width * SanitizedShader.Output.allCases.count)
        colors.reserveCapacity(width * height)
        for y in 0..<height {
            func row(_ output: SanitizedShader.Output) -> ArraySlice<UInt32> {
                let start = (y * SanitizedShader.Output.allCases.count + output.rawValue) * width
                return words[start..<start + width]
            }
            row(.color).withUnsafeBytes { colors += $0.bindMemory(to: Picture.Pixel.self) }
            // Floats that are not negative order as their bits do.
            reach = pointwiseMax(
                reach, SIMD2(Float(bitPattern: row(.reachX).greatest), Float(bitPattern: row(.reachY).greatest)))
            sampleCount = max(sampleCount, Int(row(.samples).greatest))

            guard row(.faults).withUnsafeBufferPointer({ $0.reduce(0, |) }) != 0 else { continue }
            for (x, faults) in row(.faults).enumerated() {
                let site = Int(faults >> Faults.bitCount)
                if faults & (Faults.color | Faults.samplePosition) != 0 {
                    let isShown = faults & (Faults.shownNaN | Faults.samplePosition) != 0
                    if nonFinite == nil || isShown && nanCount == 0 {
                        nonFinite = (SIMD2(x, y), faults & Faults.samplePosition != 0)
                    }
                    if isShown { nanCount += 1 }
                    if isShown || colors[y * width + x].alpha > 0 { nonFiniteCount += 1 }
                }
                if faults & Faults.undefinedMaths != 0 { meetsUndefinedMaths = true }
                if site > 0 { outOfBoundsCount += 1 }
                if outOfBounds == nil, site > 0 {
                    let numbers = [row(.index), row(.count)].map { Int(Int32(bitPattern: $0[$0.startIndex + x])) }
                    outOfBounds = (SIMD2(x, y), indexPlaces[site - 1], numbers[0], numbers[1])
                }
            }
        }
    }
}

extension ArraySlice<UInt32> {
    /// This form is compiled to vector instructions, where `max()` is not.
    fileprivate var greatest: UInt32 { withUnsafeBufferPointer { $0.reduce(0) { Swift.max($0, $1) } } }
}
