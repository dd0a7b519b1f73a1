import EffectModel
import MetalFrontEnd
import StitchFXHost
import Support

extension EffectUnderTest {
    /// What one trial shows.
    struct Examination {
        var faults: [Fault] = []
        /// Nil if the effect would not draw.
        var pixels: Pixels?
        /// Nil where a fault makes the samples meaningless.
        var reach: SIMD2<Float>?
        var sampleCount: Int?
    }

    /// The fraction of the view that must look different for a warning on precision.
    private static let visibleFraction: Float = 0.02
    /// The fraction that must glow. A quarter of the clear part of `pattern:translucent` is as much.
    private static let visibleGlow: Float = 0.05

    /// Draws a trial and returns its faults, less those that may follow from another. Those that take another picture to
    /// find are looked for only if they are `wanted`.
    func examine(_ trial: Trial, wanted: Set<Finding.Code>) throws -> Examination {
        do {
            let measurement = try measure(trial)
            let pixels = try measurement.map(Pixels.init) ?? draw(trial)
            var faults = measurement.map { Self.garbage(in: $0, pixels) } ?? []
            // A device may keep a half's intermediate results in floats.
            if faults.last?.severity == .error, faults.last?.code == .notFinite,
                try measure(trial, as: .halfAsFloat)?.nonFinite == nil
            {
                faults[faults.count - 1].severity = .warning
            }
            guard faults.allSatisfy({ $0.severity == .pedantic }) else {
                return Examination(faults: faults, pixels: pixels)
            }
            if wanted.contains(.notPremultiplied), let (pixel, color) = pixels.furthestAboveAlpha {
                var glow = Fault(
                    .notPremultiplied(pixel: pixel, color: color),
                    over: pixels.glowingArea(over: try Pixels(input(of: trial))))
                if glow.area.fraction < Self.visibleGlow { glow.severity = .pedantic }
                faults.append(glow)
            }
            for hazard in hazards(among: wanted, in: trial, measured: measurement) {
                faults += try [fault(of: hazard, in: trial, drawn: pixels)].compactMap(\.self)
            }
            faults += try [precisionFault(of: pixels, in: trial, wanted: wanted)].compactMap(\.self)
            return Examination(
                faults: faults, pixels: pixels, reach: measurement?.reach, sampleCount: measurement?.sampleCount)
        } catch let error as HostError where [.endlessLoop, .drawFailed].contains(error.code) {
            return Examination(faults: [Fault(.wouldNotDraw(error), over: Area(fraction: 1))])
        }
    }

    /// Those that are worth spoiling in a trial.
    func hazards(among wanted: Set<Finding.Code>, in trial: Trial, measured measurement: Measurement?)
        -> [SanitizedShader.Hazard]
    {
        SanitizedShader.Hazard.allCases.filter { hazard in
            wanted.contains(hazard.code) && probed?.sites(of: hazard).isEmpty == false
                && (hazard != .undefinedMaths || measurement?.meetsUndefinedMaths == true)
                && (hazard != .largeAngle || abs(trial.frame.time) == Sweep.lateTime)
        }
    }

    func spoilingAll(of hazard: SanitizedShader.Hazard) -> ProbedEffect.Variant {
        .spoiling(hazard, count: probed?.sites(of: hazard).count ?? 0)
    }

    /// How much of the view changes when sites of a hazard are spoiled. A loop that then never ends
    /// changes all of it.
    func area(changedBy variant: ProbedEffect.Variant, in trial: Trial, drawn pixels: Pixels) -> Area {
        (try? measure(trial, as: variant)).map { pixels.area(differingFrom: Pixels($0)) }
            ?? Area(fraction: 1)
    }

    private static func garbage(in measurement: Measurement, _ pixels: Pixels) -> [Fault] {
        var faults: [Fault] = []
        if let (pixel, place, index, count) = measurement.outOfBounds {
            let cause = Fault.Cause.outOfBounds(pixel: pixel, place: place, index: index, count: count)
            faults.append(Fault(cause, over: Area(measurement.outOfBoundsCount, in: pixels)))
        }
        if let (pixel, isSamplePosition) = measurement.nonFinite, faults.allSatisfy({ $0.severity == .pedantic }) {
            // Infinity is drawn as full brightness, as the heart of a glow is meant to be.
            let all = Area(measurement.nonFiniteCount, in: pixels)
            faults.append(
                Fault(
                    .notFinite(pixel: pixel, isSamplePosition: isSamplePosition),
                    over: all.isMost ? all : Area(measurement.nanCount, in: pixels)))
        }
        return faults
    }

    private func fault(of hazard: SanitizedShader.Hazard, in trial: Trial, drawn pixels: Pixels) throws -> Fault? {
        let spoiled = spoilingAll(of: hazard)
        guard isPedantic || mayDiffer(trial, as: spoiled, from: pixels) else { return nil }
        let changed = area(changedBy: spoiled, in: trial, drawn: pixels)
        guard changed.fraction > 0 else { return nil }
        if hazard == .largeAngle {
            // Noise that starts so has not degraded, and its author has seen it.
            let early = trial.with(\.frame.time, trial.frame.time / Sweep.lateTime)
            let before = try area(changedBy: spoiled, in: early, drawn: self.pixels(early))
            guard changed.fraction >= 0.1, before.fraction < changed.fraction / 4 else { return nil }
        }
        return Fault(.hazard(hazard), over: changed)
    }

    private func precisionFault(of pixels: Pixels, in trial: Trial, wanted: Set<Finding.Code>) throws -> Fault? {
        guard let probed else { return nil }
        let checksTrigonometry = probed.usesTrigonometry && wanted.contains(.unportable)
        guard checksTrigonometry || wanted.contains(.halfPrecision) else { return nil }
        // A loop that ends only by a half's rounding is no fault on a device.
        func variant(_ variant: ProbedEffect.Variant, of pixels: Pixels) -> Pixels? {
            mayDiffer(trial, as: variant, from: pixels) ? (try? measure(trial, as: variant)).map(Pixels.init) : pixels
        }
        guard let precise = probed.roundsHalves ? variant(.halfAsFloat, of: pixels) : pixels else { return nil }
        let rounding = pixels.fractionDiffering(from: precise)
        if rounding >= Self.visibleFraction { return Fault(.halfPrecision, over: Area(fraction: rounding)) }
        guard checksTrigonometry, let fraction = variant(.looseTrigonometry, of: precise).map(precise.fractionDiffering)
        else {
            return nil
        }
        return fraction >= Self.visibleFraction ? Fault(.unportable, over: Area(fraction: fraction)) : nil
    }
}
