/// A sampler's settings. Zeros are Metal's defaults: normalised coordinates, the nearest texel, clamped to the edge.
struct Sampler {
    /// The `int`s that a sampler is made of.
    enum Setting: Int, CaseIterable {
        case magFilter, minFilter, addressX, addressY, coordinates, border
        /// Whether `lod_clamp` keeps the level of detail above zero, and whether it keeps it from passing zero.
        case alwaysMinifies, neverMinifies
    }

    /// Metal's `filter`, in its order.
    enum Filter: Int { case nearest, linear, bicubic }
    /// Metal's `address`, in its order.
    enum Address: Int { case edge, zero, border, repeated, mirrored }

    /// One of the library's enums: its constants in order, and what it sets.
    private typealias Option = (constants: [String], settings: [Setting])

    private static let filters = ["nearest", "linear", "bicubic"]
    private static let addresses = ["clamp_to_edge", "clamp_to_zero", "clamp_to_border", "repeat", "mirrored_repeat"]
    private static let comparisons = [
        "none", "never", "less", "less_equal", "greater", "greater_equal", "equal", "not_equal", "always",
    ]

    /// Those that set nothing are for what SwiftUI's images lack: more levels of detail, a third axis and depth.
    private static let options: [String: Option] = [
        "filter": (filters, [.magFilter, .minFilter]), "mag_filter": (filters, [.magFilter]),
        "min_filter": (filters, [.minFilter]), "address": (addresses, [.addressX, .addressY]),
        "s_address": (addresses, [.addressX]), "t_address": (addresses, [.addressY]),
        "coord": (["normalized", "pixel"], [.coordinates]),
        "border_color": (["transparent_black", "opaque_black", "opaque_white"], [.border]),
        "mip_filter": (["none", "nearest", "linear"], []), "r_address": (addresses, []),
        "compare_func": (comparisons, []), "component": (["x", "y", "z", "w"], []),
    ]

    static var optionTypes: [String] { Array(options.keys) }

    static func value(ofOption name: String, typed spelling: String) -> Int? {
        option(typed: spelling)?.constants.firstIndex(of: name)
    }

    private static func option(typed spelling: String) -> Option? {
        spelling.split(separator: "::").last.flatMap { options[String($0)] }
    }

    private var settings: [Term]

    init(_ datum: Datum) { settings = datum.terms }

    init(options: [(expression: Node, value: Datum)], math: ScalarMath) throws {
        settings = Setting.allCases.map { _ in math.constant(0) }
        for (expression, value) in options {
            switch expression.type() {
            case .detail(.levelClamp):
                settings[Setting.alwaysMinifies.rawValue] = (value.terms[0] > 0).converted(to: .int)
                settings[Setting.neverMinifies.rawValue] = (value.terms[1] <= 0).converted(to: .int)
            // Anisotropic filtering is allowed and never required, so it is ignored.
            case .detail(.anisotropy): break
            default:
                guard let option = Self.option(typed: expression.spelling(.type)) else {
                    throw expression.error("this is no option of a sampler")
                }
                for setting in option.settings { settings[setting.rawValue] = value.terms[0] }
            }
        }
    }

    var datum: Datum { Datum(settings) }

    subscript(setting: Setting) -> Term { settings[setting.rawValue] }
}

/// One of the library's structs that affect the level of detail.
enum DetailOption: String, CaseIterable {
    case level, bias
    case gradients = "gradient2d"
    case minLevel = "min_lod_clamp"
    case levelClamp = "lod_clamp"
    case anisotropy = "max_anisotropy"

    var numberCount: Int { self == .gradients ? 4 : self == .levelClamp ? 2 : 1 }
}
