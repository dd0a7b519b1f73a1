import MediaIO
import StitchFXHost

/// A view's premultiplied pixels, in which colour may exceed alpha.
struct Pixels {
    private static let blockSide = 8
    /// Code values by which a block's mean, or its contrast, must move to be seen.
    private static let meanTolerance: Float = 8
    private static let contrastTolerance: Float = 32

    /// Code values by which colour must pass alpha to be seen.
    private static let glowTolerance = 24

    let width: Int
    let colors: [Picture.Pixel]

    var height: Int { colors.count / width }

    /// The pixel whose colour is furthest above its alpha, if any is.
    var furthestAboveAlpha: (pixel: SIMD2<Int>, color: Picture.Pixel)? {
        guard colors.withUnsafeBufferPointer({ $0.reduce(0) { max($0, $1.excess) } }) > Picture.alphaRoundingSlack
        else { return nil }
        let index = colors.indices.max { colors[$0].excess < colors[$1].excess }
        return index.map { (SIMD2($0 % width, $0 / width), colors[$0]) }
    }

    /// How much of the view has colour so far above its alpha that the glow is seen. Where `input` is partly clear does not
    /// count, since in a real view that is only the thin edge of a shape.
    func glowingArea(over input: Pixels) -> Area {
        Area(
            zip(colors, input.colors).count { $0.excess > Self.glowTolerance && ($1.alpha < 16 || $1.alpha > 240) },
            in: self)
    }

    var isClear: Bool { colors.allSatisfy { $0 == .clear } }

    /// In code values, of any channel of any pixel.
    func greatestDifference(from other: Pixels) -> Int {
        colors.withUnsafeBytes { ours in
            other.colors.withUnsafeBytes {
                Int(zip(ours, $0).reduce(0) { max($0, max($1.0, $1.1) &- min($1.0, $1.1)) })
            }
        }
    }

    /// How much of the view has pixels that are plainly not those of `other`.
    func area(differingFrom other: Pixels) -> Area {
        Area(zip(colors, other.colors).count { $0.differs(from: $1, byOver: Self.meanTolerance) }, in: self)
    }

    /// The fraction of the view that looks different in `other`. It compares blocks, since reseeded noise and an edge
    /// that moves by less than a pixel change many pixels and look the same.
    func fractionDiffering(from other: Pixels) -> Float {
        guard self != other else { return 0 }
        var unlike = 0
        for top in stride(from: 0, to: height, by: Self.blockSide) {
            for left in stride(from: 0, to: width, by: Self.blockSide) {
                let rows = top..<min(top + Self.blockSide, height)
                let columns = left..<min(left + Self.blockSide, width)
                if blockDiffers(other, rows: rows, columns: columns) { unlike += rows.count * columns.count }
            }
        }
        return Float(unlike) / Float(colors.count)
    }

    private func blockDiffers(_ other: Pixels, rows: Range<Int>, columns: Range<Int>) -> Bool {
        // No statistic can move further than the pixels do.
        let isChanged = rows.contains { y in
            columns.contains {
                colors[y * width + $0].differs(from: other.colors[y * width + $0], byOver: Self.meanTolerance)
            }
        }
        guard isChanged else { return false }
        var ours = RunningStatistics()
        var theirs = RunningStatistics()
        var change = RunningStatistics()
        for y in rows {
            for x in columns {
                let first = colors[y * width + x].components
                let second = other.colors[y * width + x].components
                ours.add(first)
                theirs.add(second)
                change.add(first - second)
            }
        }
        // By chance alone, a mean strays four standard errors less than once in ten thousand blocks.
        let noise = 4 * change.deviation / change.count.squareRoot()
        let contrast = ours.deviation - theirs.deviation
        return (pointwiseMax(change.mean, -change.mean) - noise).max() > Self.meanTolerance
            || pointwiseMax(contrast, -contrast).max() > Self.contrastTolerance
    }
}

extension Pixels: Equatable {
    init(_ picture: Picture) {
        width = picture.width
        colors = picture.packedBytes().withUnsafeBytes { Array($0.bindMemory(to: Picture.Pixel.self)) }
    }
}

/// The mean and standard deviation of the colours added so far.
private struct RunningStatistics {
    private(set) var count: Float = 0
    private var sum = SIMD4<Float>.zero
    private var squares = SIMD4<Float>.zero

    var mean: SIMD4<Float> { sum / count }
    var deviation: SIMD4<Float> { pointwiseMax(squares / count - mean * mean, .zero).squareRoot() }

    mutating func add(_ value: SIMD4<Float>) {
        count += 1
        sum += value
        squares += value * value
    }
}

extension Picture.Pixel {
    fileprivate var excess: Int { Int(max(red, green, blue)) - Int(alpha) }
    fileprivate func differs(from other: Self, byOver tolerance: Float) -> Bool {
        func gap(_ first: UInt8, _ second: UInt8) -> UInt8 { max(first, second) &- min(first, second) }
        return max(gap(red, other.red), gap(green, other.green), gap(blue, other.blue), gap(alpha, other.alpha))
            > UInt8(tolerance)
    }

    fileprivate var components: SIMD4<Float> { SIMD4(Float(red), Float(green), Float(blue), Float(alpha)) }
}
