import StitchFXHost
import Support

/// The pictures that checks draw over. Each has ramps of colour, hard edges and no period, so that any shift shows.
package enum TestPattern: String, CaseIterable, Sendable, Codable {
    case light, dark, translucent

    /// What `--input` puts before a pattern's name.
    package static let prefix = "pattern:"
    package static let side = 400

    package func picture() throws -> Picture {
        try Picture(width: Self.side, height: Self.side) { x, y in
            pixel(atX: (Float(x) + 0.5) / Float(Self.side), y: (Float(y) + 0.5) / Float(Self.side))
        }
    }

    /// `rounded()` would be a call into libm.
    private func nearestCode(_ value: Float) -> UInt8 { UInt8(Double(value) + 0.5) }

    private func pixel(atX x: Float, y: Float) -> Picture.Pixel {
        // The squares shrink towards the lower right.
        let check: Float = (Int(x * (9 + 8 * x)) + Int(y * (8 + 7 * y))).isMultiple(of: 2) ? 0.4 : 0
        // Flat patches have the extremes, where shaders divide by zero: black or white, and a grey.
        let isExtreme = abs(x - 0.3) < 0.08 && abs(y - 0.35) < 0.08
        let isGrey = abs(x - 0.7) < 0.08 && abs(y - 0.65) < 0.08
        let alpha = self == .translucent ? min(max(1.5 - 3 * hypotf(x - 0.5, y - 0.5), 0), 1) : 1
        func code(_ ramp: Float) -> UInt8 {
            let tone = isExtreme ? 0 : isGrey ? 0.5 : 0.6 * ramp + check
            let value = self == .light ? 1 - 0.55 * tone : self == .dark ? 0.55 * tone : tone
            return nearestCode(value * 255 * alpha)
        }
        return Picture.Pixel(
            red: code(x), green: code(y), blue: code(1 - (x + y) / 2), alpha: nearestCode(255 * alpha))
    }
}
