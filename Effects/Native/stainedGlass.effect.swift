// Leads the picture into panes. Each cell of a grid holds one wandering point, and a pane is all that lies nearest to
// it. A pane takes the picture's colour at its point, and glows there.
import StitchFXEffect

@main struct StainedGlass: LayerEffect {
    /// The nearest point is never more than a cell and a quarter away.
    static let maxSampleOffset: SIMD2<Float> = [60, 60]

    @Param(in: 10...48) var paneSize: Float = 24
    @Param(in: 0...5) var leadWidth: Float = 2
    @ColorParam var lead = [0.08, 0.07, 0.09, 1]

    func color(at position: SIMD2<Float>, layer: Layer, uniforms: Uniforms) -> SIMD4<Float> {
        let place = position / paneSize
        let cell = floor(place)
        let points = InlineArray<9, SIMD2<Float>> { index in
            point(in: cell + SIMD2(Float(index % 3 - 1), Float(index / 3 - 1)), at: uniforms.time) - place
        }
        var nearest = points[0]
        for index in points.indices where dot(points[index], points[index]) < dot(nearest, nearest) {
            nearest = points[index]
        }
        // An edge is halfway to another point, and square to the line between them.
        var toEdge: Float = 1
        for index in points.indices where points[index] != nearest {
            let step = points[index] - nearest
            toEdge = min(toEdge, dot(points[index] + nearest, step) / (2 * length(step)))
        }

        let centre = position + nearest * paneSize
        let glass = layer.sample(clamp(centre, .one, uniforms.size - 1))
        let glow: Float = 0.85 + min(toEdge, 0.4)
        let lit = SIMD4(min(glass.rgb * glow, glass.a), glass.a)
        let leading = saturate(leadWidth / 2 + 0.5 - toEdge * paneSize)
        return mix(lit, lead * glass.a, leading)
    }

    private func point(in cell: SIMD2<Float>, at time: Float) -> SIMD2<Float> {
        var bits = UInt32(truncatingIfNeeded: Int(cell.x) &* 0x9e37_79b1 ^ Int(cell.y) &* 0x85eb_ca77)
        bits = (bits ^ bits >> 15) &* 0x2c1b_3c6d
        let (across, down): (UInt32, UInt32) = (bits >> 22, bits >> 12 & 1023)
        let (start, drift) = (SIMD2(Float(across), Float(down)), time / 20)
        let phase = start / 1024 + drift
        // There and back, easing at each end.
        let swing = fract(phase) * 2 - 1
        let eased = swing * swing
        return cell + 0.85 - (2 - eased) * eased * 0.7
    }
}
