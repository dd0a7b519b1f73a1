/// A version of the Metal language. `[[stitchable]]` came with the first of these.
package enum MetalVersion: String, CaseIterable, Comparable, Sendable, Codable {
    case v2_4 = "2.4"
    case v3_0 = "3.0"
    case v3_1 = "3.1"
    case v3_2 = "3.2"
    case v4_0 = "4.0"
    case v4_1 = "4.1"

    package static let usual = v3_2

    /// The value of `__METAL_VERSION__`.
    package var number: Int { Int(rawValue.replacing(".", with: ""))! * 10 }

    /// The first iOS that has it.
    package var iOS: Int {
        switch self {
        case .v2_4: 15
        case .v3_0: 16
        case .v3_1: 17
        case .v3_2: 18
        case .v4_0: 26
        case .v4_1: 27
        }
    }

    package static func < (left: Self, right: Self) -> Bool { left.number < right.number }

    /// The message for a use of `feature`, which this version brought, under an earlier one.
    package func message(for feature: String, under current: MetalVersion) -> String {
        "\(feature) needs Metal \(rawValue), which came with iOS \(iOS), and this is Metal \(current.rawValue); "
            + "do without it, or raise the deployment target and give --metal-version \(rawValue)"
    }
}
