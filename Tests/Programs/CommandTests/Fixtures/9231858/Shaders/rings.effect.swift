// Sends rings out from the touch. A fill covers the view, and has no input.
//
// Positions are in points from the top left, and colours are premultiplied.
// `uniforms` has size, time, touch and touchAge.
import StitchFXEffect

@main struct Rings: FillEffect {
    // What catalog.json says of these params wins.
    @Param(in: 20...200) var spacing: Float = 60
    @ColorParam var crest = [1, 0.6, 0.2, 1]
    @ColorParam var trough = [0.2, 0, 0.4, 1]

    func color(at position: SIMD2<Float>, uniforms: Uniforms) -> SIMD4<Float> {
        let away = position - uniforms.touch
        let turns = hypotf(away.x, away.y) / spacing
        let phase: Float = 2 * Float.pi * turns - 3 * uniforms.time
        let height: Float = 0.5 + 0.5 * cosf(phase)
        return trough + (crest - trough) * height
    }
}
