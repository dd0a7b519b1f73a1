import EffectModel
import MetalFrontEnd
import StitchFXHost
import Support

/// What is wrong with one picture, and over how much of it.
struct Fault {
    /// What it is.
    enum Cause {
        case wouldNotDraw(HostError)
        case outOfBounds(pixel: SIMD2<Int>, place: SourcePlace, index: Int, count: Int)
        case notFinite(pixel: SIMD2<Int>, isSamplePosition: Bool)
        case hazard(SanitizedShader.Hazard)
        case notPremultiplied(pixel: SIMD2<Int>, color: Picture.Pixel)
        case halfPrecision, unportable
    }

    let cause: Cause
    let area: Area
    var severity: Finding.Severity

    /// It is an error where it makes garbage of most of the view, a warning where it is seen, and otherwise pedantic.
    init(_ cause: Cause, over area: Area) {
        self.cause = cause
        self.area = area
        severity = .pedantic
        if area.isSeen { severity = code.severity == .error && !area.isMost ? .warning : code.severity }
    }

    var code: Finding.Code {
        switch cause {
        case .wouldNotDraw: .warmFailed
        case .outOfBounds: .outOfBounds
        case .notFinite: .notFinite
        case .hazard(let hazard): hazard.code
        case .notPremultiplied: .notPremultiplied
        case .halfPrecision: .halfPrecision
        case .unportable: .unportable
        }
    }
}

extension SanitizedShader.Hazard {
    var code: Finding.Code {
        switch self {
        case .unsetVariable: .unsetVariable
        case .undefinedMaths: .undefinedMaths
        case .largeAngle: .noiseDegrades
        }
    }
}

extension Finding.Severity {
    func isAbove(_ other: Finding.Severity?) -> Bool {
        Self.allCases.drop { $0 != self }.dropFirst().contains(other ?? .off)
    }
}
