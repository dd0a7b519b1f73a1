// The names for a vector's parts that shaders use most.

extension SIMD2<Float> {
    @inlinable public var yx: Self { Self(y, x) }
}

extension SIMD3<Float> {
    @inlinable public var xy: SIMD2<Float> {
        get { SIMD2(x, y) }
        set { self = Self(newValue, z) }
    }
    @inlinable public var r: Float {
        get { x }
        set { x = newValue }
    }
    @inlinable public var g: Float {
        get { y }
        set { y = newValue }
    }
    @inlinable public var b: Float {
        get { z }
        set { z = newValue }
    }
}

extension SIMD4<Float> {
    @inlinable public var xy: SIMD2<Float> {
        get { lowHalf }
        set { lowHalf = newValue }
    }
    @inlinable public var xyz: SIMD3<Float> {
        get { SIMD3(x, y, z) }
        set { self = Self(newValue, w) }
    }
    @inlinable public var rgb: SIMD3<Float> {
        get { xyz }
        set { xyz = newValue }
    }
    @inlinable public var r: Float {
        get { x }
        set { x = newValue }
    }
    @inlinable public var g: Float {
        get { y }
        set { y = newValue }
    }
    @inlinable public var b: Float {
        get { z }
        set { z = newValue }
    }
    @inlinable public var a: Float {
        get { w }
        set { w = newValue }
    }
}
