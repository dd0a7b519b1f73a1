import StitchFXHost
import Support
import TestSupport

typealias Point = SIMD2<Double>

extension Picture.Pixel {
    var isIvory: Bool { min(red, green, blue) > 140 }
    var isRed: Bool { red > 70 && green < red / 2 && blue < red / 2 }
    var isFelt: Bool { green > blue && Int(green) > 3 * Int(red) / 2 }
    var isNavy: Bool { Int(blue) > Int(green) + 20 && blue > red }
}

extension Point {
    var length: Double { (self * self).sum().squareRoot() }

    /// Clockwise on screen.
    func turned(by angle: Double) -> Point { [x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)] }
}

extension [Point] {
    var mean: Point { reduce(.zero, +) / Double(count) }
    var bounds: (low: Point, high: Point) { (reduce(self[0], pointwiseMin), reduce(self[0], pointwiseMax)) }
}

extension Picture {
    var size: Point { [Double(width), Double(height)] }

    subscript(point: Point) -> Pixel { self[Int(point.x), Int(point.y)] }
}
