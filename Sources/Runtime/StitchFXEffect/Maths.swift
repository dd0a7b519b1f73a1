// Metal's maths, on `Float` and its vectors. A function of the effect's own with the same name and types wins.

extension SIMD<Float> {
    @inlinable @inline(__always) func eachComponent(_ function: (Float) -> Float) -> Self {
        eachComponent(with: self) { x, _ in function(x) }
    }

    @inlinable @inline(__always) func eachComponent(with other: Self, _ function: (Float, Float) -> Float) -> Self {
        var result = self
        for index in indices { result[index] = function(self[index], other[index]) }
        return result
    }
}

// MARK: Glibc's and Swift's functions, for each component

@inlinable public func abs<Vector: SIMD<Float>>(_ x: Vector) -> Vector { x.eachComponent { $0.magnitude } }
@inlinable public func sqrt<Vector: SIMD<Float>>(_ x: Vector) -> Vector { x.squareRoot() }
@inlinable public func floor<Vector: SIMD<Float>>(_ x: Vector) -> Vector { x.eachComponent(floorf) }
@inlinable public func ceil<Vector: SIMD<Float>>(_ x: Vector) -> Vector { x.eachComponent(ceilf) }
@inlinable public func round<Vector: SIMD<Float>>(_ x: Vector) -> Vector { x.eachComponent(roundf) }
@inlinable public func sin<Vector: SIMD<Float>>(_ x: Vector) -> Vector { x.eachComponent(sinf) }
@inlinable public func cos<Vector: SIMD<Float>>(_ x: Vector) -> Vector { x.eachComponent(cosf) }
@inlinable public func tan<Vector: SIMD<Float>>(_ x: Vector) -> Vector { x.eachComponent(tanf) }
@inlinable public func tanh<Vector: SIMD<Float>>(_ x: Vector) -> Vector { x.eachComponent(tanhf) }
@inlinable public func exp<Vector: SIMD<Float>>(_ x: Vector) -> Vector { x.eachComponent(expf) }
@inlinable public func exp2<Vector: SIMD<Float>>(_ x: Vector) -> Vector { x.eachComponent(exp2f) }
@inlinable public func log<Vector: SIMD<Float>>(_ x: Vector) -> Vector { x.eachComponent(logf) }
@inlinable public func log2<Vector: SIMD<Float>>(_ x: Vector) -> Vector { x.eachComponent(log2f) }

@inlinable public func min<Vector: SIMD<Float>>(_ x: Vector, _ y: Vector) -> Vector {
    x.eachComponent(with: y, Float.minimum)
}
@inlinable public func min<Vector: SIMD<Float>>(_ x: Vector, _ y: Float) -> Vector { min(x, Vector(repeating: y)) }
@inlinable public func max<Vector: SIMD<Float>>(_ x: Vector, _ y: Vector) -> Vector {
    x.eachComponent(with: y, Float.maximum)
}
@inlinable public func max<Vector: SIMD<Float>>(_ x: Vector, _ y: Float) -> Vector { max(x, Vector(repeating: y)) }
@inlinable public func pow<Vector: SIMD<Float>>(_ x: Vector, _ y: Vector) -> Vector { x.eachComponent(with: y, powf) }
@inlinable public func pow<Vector: SIMD<Float>>(_ x: Vector, _ y: Float) -> Vector { pow(x, Vector(repeating: y)) }
@inlinable public func fmod<Vector: SIMD<Float>>(_ x: Vector, _ y: Vector) -> Vector { x.eachComponent(with: y, fmodf) }
@inlinable public func fmod<Vector: SIMD<Float>>(_ x: Vector, _ y: Float) -> Vector { fmod(x, Vector(repeating: y)) }
@inlinable public func atan2<Vector: SIMD<Float>>(_ y: Vector, _ x: Vector) -> Vector {
    y.eachComponent(with: x, atan2f)
}

// MARK: Common functions

@inlinable public func clamp(_ x: Float, _ low: Float, _ high: Float) -> Float { .minimum(.maximum(x, low), high) }
@inlinable public func rsqrt(_ x: Float) -> Float { 1 / x.squareRoot() }
@inlinable public func saturate(_ x: Float) -> Float { clamp(x, 0, 1) }
/// From 0 to just under 1, even for a tiny negative number.
@inlinable public func fract(_ x: Float) -> Float { .minimum(x - floorf(x), Float(1).nextDown) }
@inlinable public func sign(_ x: Float) -> Float { x > 0 ? 1 : x < 0 ? -1 : 0 }
@inlinable public func step(_ edge: Float, _ x: Float) -> Float { x < edge ? 0 : 1 }
@inlinable public func mix(_ from: Float, _ to: Float, _ amount: Float) -> Float { from + (to - from) * amount }
@inlinable public func smoothstep(_ low: Float, _ high: Float, _ x: Float) -> Float {
    let share = saturate((x - low) / (high - low))
    return share * share * (3 - 2 * share)
}

@inlinable public func clamp<Vector: SIMD<Float>>(_ x: Vector, _ low: Vector, _ high: Vector) -> Vector {
    min(max(x, low), high)
}
@inlinable public func clamp<Vector: SIMD<Float>>(_ x: Vector, _ low: Float, _ high: Float) -> Vector {
    min(max(x, low), high)
}
@inlinable public func rsqrt<Vector: SIMD<Float>>(_ x: Vector) -> Vector { x.eachComponent(rsqrt) }
@inlinable public func saturate<Vector: SIMD<Float>>(_ x: Vector) -> Vector { x.eachComponent(saturate) }
@inlinable public func fract<Vector: SIMD<Float>>(_ x: Vector) -> Vector { x.eachComponent(fract) }
@inlinable public func sign<Vector: SIMD<Float>>(_ x: Vector) -> Vector { x.eachComponent(sign) }
@inlinable public func step<Vector: SIMD<Float>>(_ edge: Vector, _ x: Vector) -> Vector {
    edge.eachComponent(with: x, step)
}
@inlinable public func step<Vector: SIMD<Float>>(_ edge: Float, _ x: Vector) -> Vector {
    step(Vector(repeating: edge), x)
}
@inlinable public func mix<Vector: SIMD<Float>>(_ from: Vector, _ to: Vector, _ amount: Vector) -> Vector {
    from + (to - from) * amount
}
@inlinable public func mix<Vector: SIMD<Float>>(_ from: Vector, _ to: Vector, _ amount: Float) -> Vector {
    from + (to - from) * amount
}
@inlinable public func smoothstep<Vector: SIMD<Float>>(_ low: Vector, _ high: Vector, _ x: Vector) -> Vector {
    smoothstep(0, 1, (x - low) / (high - low))
}
@inlinable public func smoothstep<Vector: SIMD<Float>>(_ low: Float, _ high: Float, _ x: Vector) -> Vector {
    x.eachComponent { smoothstep(low, high, $0) }
}

// MARK: Geometry

@inlinable public func dot<Vector: SIMD<Float>>(_ x: Vector, _ y: Vector) -> Float { (x * y).sum() }
@inlinable public func lengthSquared<Vector: SIMD<Float>>(_ x: Vector) -> Float { dot(x, x) }
@inlinable public func length<Vector: SIMD<Float>>(_ x: Vector) -> Float { dot(x, x).squareRoot() }
@inlinable public func distance<Vector: SIMD<Float>>(_ x: Vector, _ y: Vector) -> Float { length(x - y) }
@inlinable public func normalize<Vector: SIMD<Float>>(_ x: Vector) -> Vector { x / length(x) }
@inlinable public func reflect<Vector: SIMD<Float>>(_ x: Vector, _ normal: Vector) -> Vector {
    x - normal * (2 * dot(normal, x))
}
@inlinable public func cross(_ x: SIMD3<Float>, _ y: SIMD3<Float>) -> SIMD3<Float> {
    let first: SIMD3<Float> = SIMD3(x.y, x.z, x.x) * SIMD3(y.z, y.x, y.y)
    return first - SIMD3(x.z, x.x, x.y) * SIMD3(y.y, y.z, y.x)
}
