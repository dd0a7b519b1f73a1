import StitchFXHost

extension Picture {
    /// Red is x and green is y, so an effect's output shows where each pixel was sampled.
    static func coordinates(side: Int) throws -> Picture {
        try Picture(width: side, height: side) { Pixel(red: UInt8($0), green: UInt8($1), blue: 0) }
    }

    static func grey(_ level: UInt8, alpha: UInt8 = 255, width: Int, height: Int) throws -> Picture {
        try Picture(
            width: width, height: height, filledWith: Pixel(red: level, green: level, blue: level, alpha: alpha))
    }

    var pixels: [(x: Int, y: Int, value: Pixel)] {
        (0..<height).flatMap { y in (0..<width).map { x in (x, y, self[x, y]) } }
    }

    /// For an effect's output over `coordinates`: the furthest that it sampled from a pixel, on each axis.
    var reach: SIMD2<Float> {
        pixels.reduce(.zero) { furthest, pixel in
            let offset = SIMD2(abs(Int(pixel.value.red) - pixel.x), abs(Int(pixel.value.green) - pixel.y))
            return pointwiseMax(furthest, SIMD2(offset))
        }
    }
}
