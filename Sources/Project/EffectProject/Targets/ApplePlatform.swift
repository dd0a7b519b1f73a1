import EffectModel

/// A platform that has SwiftUI's shaders, by its name in a package's manifest.
enum ApplePlatform: String, CaseIterable {
    case iOS, macOS, tvOS, visionOS

    var sdk: String {
        switch self {
        case .iOS: "iphoneos"
        case .macOS: "macosx"
        case .tvOS: "appletvos"
        case .visionOS: "xros"
        }
    }

    var deploymentSetting: String { (self == .tvOS ? "TVOS" : sdk.uppercased()) + "_DEPLOYMENT_TARGET" }

    /// The latest that a system such as "17.4" has, or else the first with `[[stitchable]]`.
    func metalVersion(deployingTo system: some StringProtocol) -> MetalVersion? {
        guard let major = Int(system.prefix(while: \.isNumber)) else { return nil }
        // From 26 on, all platforms number their versions alike.
        let iOS = major >= 26 ? major : self == .macOS ? major + 3 : self == .visionOS ? major + 16 : major
        return MetalVersion.allCases.last { $0.iOS <= iOS } ?? MetalVersion.allCases[0]
    }
}
