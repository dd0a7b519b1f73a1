import EffectModel
import MetalFrontEnd
import StitchFXHost

/// Most pictures show no fault, and a `Subsample` says so for a fraction of the work. Any sign of one there, however slight,
/// is then judged on the whole view.
extension EffectUnderTest {
    /// In code values: half of what any finding counts as a change.
    private static let slightChange = 4

    /// Whether `examine` may find a fault. A loop that never ends at one pixel is as bad as at all.
    func mayHaveFault(_ trial: Trial, wanted: Set<Finding.Code>) throws -> Bool {
        guard !isPedantic, probed?.alwaysEnds == true, let subsample = try Subsample(of: trial.frame.pixelSize()),
            let measurement = try? measure(trial, in: subsample), measurement.nonFinite == nil,
            measurement.outOfBounds == nil
        else { return true }
        let pixels = Pixels(measurement)
        if wanted.contains(.notPremultiplied), pixels.furthestAboveAlpha != nil,
            try pixels.glowingArea(over: subsample.pixels(of: Pixels(input(of: trial)))).fraction > 0
        {
            return true
        }
        var variants = hazards(among: wanted, in: trial, measured: measurement).map(spoilingAll)
        if wanted.contains(.halfPrecision) && probed?.roundsHalves == true { variants.append(.halfAsFloat) }
        if wanted.contains(.unportable) { variants.append(.looseTrigonometry) }
        return variants.contains { differs(trial, as: $0, from: pixels, in: subsample) }
    }

    /// Whether a variant may look different from `pixels`, which are of the whole view.
    func mayDiffer(_ trial: Trial, as variant: ProbedEffect.Variant, from pixels: Pixels) -> Bool {
        guard let subsample = Subsample(of: (pixels.width, pixels.height)) else { return true }
        return differs(trial, as: variant, from: subsample.pixels(of: pixels), in: subsample)
    }

    /// Whether two trials of one size differ at any pixel.
    func picturesDiffer(_ first: Trial, _ second: Trial) throws -> Bool {
        if let subsample = try Subsample(of: first.frame.pixelSize()),
            try measure(first, in: subsample)?.colors != measure(second, in: subsample)?.colors
        {
            return true
        }
        return try pixels(first) != pixels(second)
    }

    private func differs(_ trial: Trial, as variant: ProbedEffect.Variant, from pixels: Pixels, in subsample: Subsample)
        -> Bool
    {
        guard let other = try? measure(trial, as: variant, in: subsample) else { return true }
        return pixels.greatestDifference(from: Pixels(other)) > Self.slightChange
    }
}
