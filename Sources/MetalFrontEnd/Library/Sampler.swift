/// A sampler's settings. Zeros are Metal's defaults: normalised coordinates, the nearest texel, clamped to the edge.
struct Sampler {
    enum Setting: Int, CaseIterable { case filter, addressX, addressY, coordinates, border }
    enum Filter: Int { case nearest, linear, bicubic }
    enum Address: Int { case edge, zero, border, repeated, mirrored }

    /// An image has one level of detail, so only the filter for magnifying counts.
    private static let settingsByOptionType: [String: [Setting]] = [
        "filter": [.filter], "mag_filter": [.filter], "address": [.addressX, .addressY], "s_address": [.addressX],
        "t_address": [.addressY], "coord": [.coordinates], "border_color": [.border],
        "min_filter": [], "mip_filter": [], "r_address": [], "compare_func": [], "component": [],
    ]

    /// The constants of those types, each in the order of its enum.
    private static let optionNames = [
        ["nearest", "linear", "bicubic"],
        ["clamp_to_edge", "clamp_to_zero", "clamp_to_border", "repeat", "mirrored_repeat"], ["normalized", "pixel"],
        ["transparent_black", "opaque_black", "opaque_white"], ["none"], ["x", "y", "z", "w"],
        ["never", "less", "less_equal", "greater", "greater_equal", "equal", "not_equal", "always"],
    ]

    static var optionTypes: [String] { Array(settingsByOptionType.keys) }

    static func optionValue(named name: String) -> Int? {
        optionNames.lazy.compactMap { $0.firstIndex(of: name) }.first
    }

    private var settings: [Term]

    init(_ datum: Datum) { settings = datum.terms }

    init(options: [(expression: Node, value: Term?)], math: ScalarMath) throws {
        settings = Setting.allCases.map { _ in math.constant(0) }
        for (expression, value) in options {
            guard let value else { continue }
            let typeName = expression.spelling(.type).split(separator: "::").last ?? ""
            guard let affected = Self.settingsByOptionType[String(typeName)] else {
                throw expression.fault("this is no option of a sampler")
            }
            for setting in affected { settings[setting.rawValue] = value }
        }
    }

    var datum: Datum { Datum(settings) }

    subscript(setting: Setting) -> Term { settings[setting.rawValue] }
}
