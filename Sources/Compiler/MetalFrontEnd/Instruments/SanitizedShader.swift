import ShaderIR
import Support

/// A shader that reports, for each pixel, how far it sampled and what went wrong. It takes one `float4` after the
/// effect's params: whether `half` rounds, the error to add to sines and cosines, how many of the `unsetVariable` hazards
/// to spoil, and how many of the `undefinedMaths` ones, or if it is negative of the `largeAngle` ones.
package struct SanitizedShader {
    /// The words that it yields, in order.
    package enum Output: Int, CaseIterable {
        /// Red, green, blue and alpha from the lowest byte up.
        case color
        /// How far the pixel's samples lie from it on each axis: floats, in points.
        case reachX, reachY
        /// The bits of `Faults`, and above them the number of the first index site that was out of bounds, from 1.
        case faults
        /// That site's index, and the length of its array.
        case index, count
        /// How often the pixel sampled the view.
        case samples
    }

    /// Bits that say what went wrong, and how many such bits there are.
    package enum Faults {
        /// What was NaN or infinite.
        package static let color: UInt32 = 1, samplePosition: UInt32 = 2
        /// A NaN in a colour that is not clear.
        package static let shownNaN: UInt32 = 4
        /// An `undefinedMaths` hazard was met.
        package static let undefinedMaths: UInt32 = 8
        package static let bitCount: UInt32 = 4
    }

    /// Code that has a definite result here, and may have another on a device. To spoil it is to give it such another.
    package enum Hazard: Codable, Sendable, CaseIterable {
        case unsetVariable, undefinedMaths
        /// A sine or cosine of an angle so large that a float holds little of its phase.
        case largeAngle
    }

    /// One place that has a hazard, with the variable's or the function's name.
    package struct Site: Codable, Sendable, Equatable {
        package let hazard: Hazard
        package let name: String
        package let place: SourcePlace?
    }

    /// What is known of the shader without running it.
    package struct Metadata: Codable, Sendable {
        package let indexPlaces: [SourcePlace?]
        package let roundsHalves, approximates: Bool
        package let sites: [Site]
        /// Whether all its loops are sure to end.
        package let alwaysEnds: Bool
    }

    package let shader: ValidShader
    package let metadata: Metadata
}
