import EffectModel
import MetalFrontEnd
import StitchFXHost
import Support

extension EffectUnderTest {
    /// Its message gives the cause, how much of the view it harms, and then the remedy.
    func finding(for fault: Fault, in trial: Trial) throws -> Finding {
        let name = "'\(description.name)'"
        let area = fault.area.text
        let time = abs(trial.frame.time)
        let moment = time > 3000 ? " when its time is an hour in" : time > 100 ? " when its time is ten minutes in" : ""
        var place: SourcePlace?
        var flags: [String] = []
        let message: String
        switch fault.cause {
        case .wouldNotDraw(let error):
            place = error.diagnostic.place
            message = error.message
        case .outOfBounds(let pixel, let site, let index, let count):
            place = site
            message =
                "\(name) uses index \(index) of an array of \(count) at \(pixel.text), and is out of bounds in \(area); "
                + (count > 0 ? "keep the index from 0 to \(count - 1)" : "test the count first")
        case .notFinite(let pixel, let isSamplePosition):
            let origin = try origin(ofNonFiniteAt: pixel, in: trial)
            place = origin?.place
            message =
                "NaN or infinity reaches \(isSamplePosition ? "a sample position" : "the output") of \(name) in \(area)\(moment), as at "
                + "\(pixel.text)\(origin.map { ", because \($0.description)" } ?? ""); "
                + "guard or clamp the operand, as with max(x, 1e-4) or saturate(x)"
        case .hazard(let hazard):
            let site = try culprit(among: hazard, in: trial, changing: fault.area)
            place = site.place
            message = Self.message(for: site, in: name, changing: area)
        case .notPremultiplied(let pixel, let color):
            message =
                "\(name) returns colour above its alpha in \(area), such as (\(color.red), \(color.green), \(color.blue)) over "
                + "\(color.alpha) at \(pixel.text), which glows where the view is translucent; "
                + "multiply rgb by alpha, or end with min(rgb, alpha)"
            // A PNG with alpha would clamp the very colour that is at fault.
            flags = ["--background", "black"]
        case .halfPrecision:
            message =
                "half is too coarse for \(name)\(moment): \(area) looks different in float; use float for times, positions and hashes"
        case .unportable:
            message =
                "\(name) may look different from one GPU to another\(moment): \(area) changes "
                + "within the error that Metal allows sin and cos; hash with integers, and keep angles small"
        }
        return finding(fault.code, at: place, message, in: trial, flags: flags).with(fault.severity)
    }

    /// Bisects for the first site that brings half of the change.
    private func culprit(among hazard: SanitizedShader.Hazard, in trial: Trial, changing whole: Area) throws
        -> SanitizedShader.Site
    {
        let sites = probed?.sites(of: hazard) ?? []
        let pixels = try pixels(trial)
        var range = sites.indices
        while range.count > 1 {
            let middle = range.lowerBound + range.count / 2
            let isBefore =
                area(changedBy: .spoiling(hazard, count: middle), in: trial, drawn: pixels).fraction >= whole.fraction
                / 2
            range = isBefore ? range.lowerBound..<middle : middle..<range.upperBound
        }
        return sites[range.lowerBound]
    }

    private static func message(for site: SanitizedShader.Site, in name: String, changing area: String) -> String {
        switch (site.hazard, site.name) {
        case (.unsetVariable, let variable):
            "\(name) reads '\(variable)' before it is set, and \(area) depends on whatever a device leaves there; give it a first value, such as 0"
        case (.largeAngle, _):
            "the noise of \(name) breaks into lines within ten minutes, in \(area), since this angle grows with time until a "
                + "float cannot hold its phase; wrap the time, as with fmod(time, 10), or hash with integers"
        case (_, "atan2"):
            "\(name) takes atan2(0, 0), which is undefined and may be NaN, in \(area); test for the origin first"
        case (_, "tanh"):
            "\(name) takes tanh of over 45, which is NaN under Apple's fast maths, in \(area); clamp the operand to ±10, or use precise::tanh"
        default:
            "\(name) takes pow of a negative base, which is undefined and may lose its sign, in \(area); multiply instead, or use sign(x) * pow(abs(x), y)"
        }
    }
}

extension SIMD2<Int> {
    var text: String { "pixel (\(x), \(y))" }
}
