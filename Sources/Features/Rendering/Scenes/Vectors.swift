import Support

extension SIMD2<Float> {
    /// The unit vector at `angle`: its cosine and its sine.
    init(angle: Float) { self.init(Float(cos(Double(angle))), Float(sin(Double(angle)))) }

    var length: Float { (self * self).sum().squareRoot() }
    /// In radians, clockwise from the x axis.
    var angle: Float { Float(atan2(Double(y), Double(x))) }
}

extension SIMD3<Float> {
    func dot(_ other: Self) -> Float { (self * other).sum() }

    /// The vector rotated in the plane of two axes, given by their indices, from the first towards the second.
    func turned(by angle: Float, from first: Int, to second: Int) -> Self {
        let unit = SIMD2<Float>(angle: angle)
        var result = self
        result[first] = self[first] * unit.x - self[second] * unit.y
        result[second] = self[first] * unit.y + self[second] * unit.x
        return result
    }
}
