/// A version of the Metal language. `[[stitchable]]` came with the first of these.
package enum MetalVersion: String, CaseIterable, Comparable, Sendable, Codable {
    case metal24 = "2.4"
    case metal30 = "3.0"
    case metal31 = "3.1"
    case metal32 = "3.2"
    case metal40 = "4.0"
    case metal41 = "4.1"

    package static let usual = metal32

    /// The value of `__METAL_VERSION__`.
    package var number: Int { Int(rawValue.replacing(".", with: ""))! * 10 }

    /// The first iOS that has it.
    package var iOS: Int {
        switch self {
        case .metal24: 15
        case .metal30: 16
        case .metal31: 17
        case .metal32: 18
        case .metal40: 26
        case .metal41: 27
        }
    }

    package static func < (left: Self, right: Self) -> Bool { left.number < right.number }

    /// The message for a use of `feature`, which this version brought, under an earlier one.
    package func message(for feature: String, under current: MetalVersion) -> String {
        "\(feature) needs Metal \(rawValue), which came with iOS \(iOS), and this is Metal \(current.rawValue); "
            + "do without it, or raise the deployment target and give --metal-version \(rawValue)"
    }
}
