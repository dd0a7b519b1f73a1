import StitchFXHost

extension Layer {
    /// The layer stretched into a parallelogram about `center`, whose sides are `across` and `down`.
    ///
    /// A layer cannot be sheared, but any linear map is a rotation, a scale and another rotation (its singular value
    /// decomposition). The parent that this returns does the last two. Nested layers are still resampled only once.
    func spanning(_ across: SIMD2<Float>, _ down: SIMD2<Float>, at center: SIMD2<Float>) -> Layer {
        let x = across / size.x
        let y = down / size.y
        // The map is the sum of a scaled rotation and a scaled reflection.
        let turn = SIMD2(x.x + y.y, x.y - y.x) / 2
        let mirror = SIMD2(x.x - y.y, x.y + y.x) / 2

        var inner = self
        inner.offset = .zero
        inner.rotation = (turn.angle - mirror.angle) / 2
        var outer = Layer(size: size, sublayers: [inner])
        outer.scale = [turn.length + mirror.length, turn.length - mirror.length]
        outer.rotation = (turn.angle + mirror.angle) / 2
        outer.center = center
        return outer
    }
}
