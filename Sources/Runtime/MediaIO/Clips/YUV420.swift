import StitchFXHost

/// Converts between pictures and 8-bit 4:2:0 planes in limited range, as nearly all H.264 has them. Frames cross to and
/// from ffmpeg in this form, which is three eighths the size, and its own accurate conversions take many times as long.
///
/// Chroma lies on the even columns, and between two rows. The loops are written so that they are vectorised.
struct YUV420: Sendable {
    static let bt709 = YUV420(red: 0.2126, blue: 0.0722)
    static let bt601 = YUV420(red: 0.299, blue: 0.114)

    private static let lumaScale: Float = 219 / 255
    private static let chromaScale: Float = 224 / 255

    /// The shares of luma.
    private let red, blue: Float
    private var green: Float { 1 - red - blue }

    /// Both sides are even.
    static func byteCount(width: Int, height: Int) -> Int { width * height * 3 / 2 }

    /// Both sides are even. Chroma is enlarged by Catmull-Rom.
    func picture(width: Int, height: Int, planes: [UInt8]) throws -> Picture {
        precondition(planes.count == Self.byteCount(width: width, height: height), "the planes have another size")
        let picture = try Picture(uninitializedWidth: width, height: height)
        let scratch = UnsafeMutablePointer<Float>.allocate(capacity: 3 * width + 3)
        defer { scratch.deallocate() }
        let (blues, reds) = (scratch, scratch + width)
        let (toRed, toBlue) = (2 * (1 - red) / Self.chromaScale, 2 * (1 - blue) / Self.chromaScale)
        let (redToGreen, blueToGreen) = (toRed * red / green, toBlue * blue / green)
        planes.withUnsafeBufferPointer { planes in
            picture.withBridgedPixels { pixels in
                let chroma = planes.baseAddress! + width * height
                for y in 0..<height {
                    for (plane, row) in [(chroma, blues), (chroma + width * height / 4, reds)] {
                        Self.enlarge(
                            plane, width: width / 2, height: height / 2, toRow: y, into: row,
                            scratch: scratch + 2 * width)
                    }
                    let lumas = planes.baseAddress! + y * width
                    let row = UnsafeMutableRawPointer(pixels.row(y)).assumingMemoryBound(to: UInt32.self)
                    for x in 0..<width {
                        let luma = (Float(lumas[x]) - 16) * (1 / Self.lumaScale)
                        let (u, v) = (blues[x], reds[x])
                        row[x] =
                            Self.code(luma + toRed * v) | Self.code(luma - redToGreen * v - blueToGreen * u) &<< 8
                            | Self.code(luma + toBlue * u) &<< 16 | 0xff00_0000
                    }
                }
            }
        }
        return picture
    }

    /// Of the picture over black. An odd side gains a copy of its last row or column.
    func planes(of picture: Picture) -> [UInt8] {
        let (width, height) = (picture.width + picture.width % 2, picture.height + picture.height % 2)
        let count = Self.byteCount(width: width, height: height)
        // Two rows, each with its edge repeated on both sides.
        let scratch = UnsafeMutablePointer<UInt32>.allocate(capacity: 2 * (width + 2))
        defer { scratch.deallocate() }
        let rows = [scratch + 1, scratch + width + 3]
        return [UInt8](unsafeUninitializedCapacity: count) { planes, written in
            picture.withBridgedPixels { pixels in
                for y in 0..<height {
                    let row = rows[y % 2]
                    UnsafeMutableRawPointer(row).copyMemory(
                        from: pixels.row(min(y, pixels.height - 1)), byteCount: 4 * pixels.width)
                    (row[-1], row[pixels.width]) = (row[0], row[pixels.width - 1])
                    writeLuma(of: row, width: width, to: planes.baseAddress! + y * width)
                    guard y % 2 == 1 else { continue }
                    let blues = planes.baseAddress! + width * height + y / 2 * (width / 2)
                    writeChroma(
                        of: rows[0], and: rows[1], count: width / 2, blues: blues, reds: blues + width * height / 4)
                }
            }
            written = count
        }
    }

    private func writeLuma(of row: UnsafePointer<UInt32>, width: Int, to lumas: UnsafeMutablePointer<UInt8>) {
        let weights = (red * Self.lumaScale, green * Self.lumaScale, blue * Self.lumaScale)
        for x in 0..<width {
            let (r, g, b) = (Self.float(row[x] & 255), Self.float(row[x] &>> 8 & 255), Self.float(row[x] &>> 16 & 255))
            lumas[x] = UInt8(truncatingIfNeeded: Self.rounded(weights.0 * r + weights.1 * g + weights.2 * b + 16))
        }
    }

    /// Each sample weighs three columns as 1, 2 and 1.
    private func writeChroma(
        of upper: UnsafePointer<UInt32>, and lower: UnsafePointer<UInt32>, count: Int,
        blues: UnsafeMutablePointer<UInt8>, reds: UnsafeMutablePointer<UInt8>
    ) {
        let (toBlue, toRed) = (Self.chromaScale / (16 * (1 - blue)), Self.chromaScale / (16 * (1 - red)))
        let weights = (red, green, blue)
        for x in 0..<count {
            func sum(_ mask: UInt32) -> UInt32 {
                func column(_ index: Int) -> UInt32 { (upper[index] & mask) &+ (lower[index] & mask) }
                return column(2 &* x &- 1) &+ 2 &* column(2 &* x) &+ column(2 &* x &+ 1)
            }
            let outer = sum(0xff_00ff)
            let (r, g, b) = (Self.float(outer & 0xffff), Self.float(sum(0xff00) &>> 8), Self.float(outer &>> 16))
            let luma = weights.0 * r + weights.1 * g + weights.2 * b
            blues[x] = UInt8(truncatingIfNeeded: Self.rounded((b - luma) * toBlue + 128))
            reds[x] = UInt8(truncatingIfNeeded: Self.rounded((r - luma) * toRed + 128))
        }
    }

    /// Gives a chroma plane's values, less 128, at each pixel of row `y`. `scratch` has room for `width + 3`.
    private static func enlarge(
        _ plane: UnsafePointer<UInt8>, width: Int, height: Int, toRow y: Int, into row: UnsafeMutablePointer<Float>,
        scratch: UnsafeMutablePointer<Float>
    ) {
        func line(_ step: Int) -> UnsafePointer<UInt8> {
            plane + min(max(y / 2 + (y % 2 == 0 ? -step : step), 0), height - 1) * width
        }
        let (behind, nearest, next, far) = (line(-1), line(0), line(1), line(2))
        let column = scratch + 1
        for x in 0..<width {
            // Sixteen bits hold the sum once the 128 is off, and SSE2 has no wider multiply.
            let near = 111 &* Int16(nearest[x]) &+ 29 &* Int16(next[x]) &- 128 * 128
            column[x] = Float(near &- 9 &* Int16(behind[x]) &- 3 &* Int16(far[x])) * (1 / 128)
        }
        (column[-1], column[width], column[width + 1]) = (column[0], column[width - 1], column[width - 1])
        for x in 0..<width {
            row[2 &* x] = column[x]
            row[2 &* x &+ 1] = (column[x] + column[x &+ 1]) * (9 / 16) - (column[x &- 1] + column[x &+ 2]) * (1 / 16)
        }
    }

    @inline(__always) private static func float(_ value: UInt32) -> Float { Float(Int32(truncatingIfNeeded: value)) }

    /// The low byte is the nearest whole number. A conversion could trap, which would keep its loop from being vectorised.
    @inline(__always) private static func rounded(_ value: Float) -> UInt32 { (value + 0x1p23).bitPattern }

    @inline(__always) private static func code(_ value: Float) -> UInt32 {
        let positive = value > 0 ? value : 0
        return rounded(positive < 255 ? positive : 255) & 255
    }
}
