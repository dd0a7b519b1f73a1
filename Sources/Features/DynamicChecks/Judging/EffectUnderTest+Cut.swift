import StitchFXHost

extension EffectUnderTest {
    /// The alpha from which a pixel is seen, and the alpha from which it looks solid.
    private static let faint: UInt8 = 16, solid: UInt8 = 240

    /// How much of what the effect draws around an opaque view is lost to `offset`, as a share of the view. It is nil where
    /// nothing would look cut: under a mosaic, where the view stays a solid rectangle, as under a zoom, or where the effect
    /// draws on without end.
    func area(cutBy offset: SIMD2<Float>, reach: SIMD2<Float>, in trial: Trial) throws -> Area? {
        let padding = Int(reach.max().rounded(.up)) + 2
        let trial = trial.with(\.pattern, .light).with(\.frame.scale, 1)
        let view = try pixels(trial)
        let padded = trial.with(\.frame.padding, Float(padding))
        let drawn = try draw(padded)
        let withoutView = try draw(padded, over: Picture(width: view.width, height: view.height, filledWith: .clear))

        var cut = 0
        var softCut = 0
        var atBorder = 0
        for index in drawn.colors.indices
        where drawn.colors[index].alpha >= Self.faint && withoutView.colors[index].alpha < Self.faint {
            let (x, y) = (index % drawn.width - padding, index / drawn.width - padding)
            let beyond = SIMD2(max(-x, x + 1 - view.width), max(-y, y + 1 - view.height))
            guard any(SIMD2<Float>(beyond) .> offset.rounded(.up)) else { continue }
            cut += 1
            if drawn.colors[index].alpha < Self.solid { softCut += 1 }
            if beyond.max() == padding { atBorder += 1 }
        }
        let isOutlineChanged = view.colors.count { $0.alpha < Self.solid } > cut / 4
        let isMosaic = try Set(view.colors).count < Set(Pixels(input(of: trial)).colors).count / 2
        return atBorder == 0 && !isMosaic && (isOutlineChanged || softCut > cut / 2)
            ? Area(min(cut, view.colors.count), in: view) : nil
    }
}
