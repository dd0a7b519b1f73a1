import StitchFXHost

/// A view, scaled so that its points are those that a scene was designed in.
///
/// Fitting changes the frame's scale and no layer's, so artwork is resampled once and stays sharp, and the effects'
/// lengths stay inside their ranges in a view of any size.
struct Viewport {
    /// Keeps a sliver of a view from being millions of points long.
    private static let longestSide: Float = 100_000

    let frame: Frame
    /// Which design size can be shown largest.
    let designIndex: Int

    var center: SIMD2<Float> { frame.size / 2 }

    init(fitting designSizes: [SIMD2<Float>], in view: Frame) throws {
        let (width, height) = try view.pixelSize()
        let pixels = SIMD2(Float(width), Float(height))
        let scales = designSizes.map { (pixels / $0).min() }
        designIndex = scales.indices.max { scales[$0] < scales[$1] }!
        var frame = view
        frame.scale = max(scales[designIndex], pixels.max() / Self.longestSide)
        frame.size = pixels / frame.scale
        frame.touch *= view.scale / frame.scale
        frame.padding = 0
        frame.edge = .clear
        self.frame = frame
    }

    /// The size rounded to an even number of pixels each way, so that layers with one centre line up.
    func snapped(size: SIMD2<Float>) -> SIMD2<Float> {
        pointwiseMax((size * frame.scale / 2).rounded(.toNearestOrEven), .one) * 2 / frame.scale
    }

    func snapped(point: SIMD2<Float>) -> SIMD2<Float> { (point * frame.scale).rounded(.toNearestOrEven) / frame.scale }

    /// A layer whose centre may lie between pixels, as a moving one's must.
    func layer(_ picture: Picture?, size: SIMD2<Float>, at center: SIMD2<Float>) -> Layer {
        var layer = Layer(size: snapped(size: size), picture: picture)
        layer.center = center
        return layer
    }

    /// A layer of artwork, snapped to whole pixels. Without a `width`, it has two of the picture's pixels to a point.
    func artworkLayer(_ picture: Picture, width: Float? = nil, at center: SIMD2<Float>) -> Layer {
        let pixels = SIMD2(Float(picture.width), Float(picture.height))
        return layer(picture, size: pixels * (width.map { $0 / pixels.x } ?? 0.5), at: snapped(point: center))
    }
}

extension Effect {
    func with(_ values: KeyValuePairs<String, [Float]>) throws -> Effect {
        var effect = self
        for (name, value) in values { try effect.set(name, to: value) }
        return effect
    }
}
