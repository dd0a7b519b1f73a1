/// What SwiftUI's `Shader.Argument` can pass.
public enum ParameterType: String, Sendable, Codable, CaseIterable {
    case float, float2, float3, float4
    /// A `half4`, premultiplied.
    case color
    case floatArray, colorArray, data, image

    /// Whether its values are numbers, as those of all but `data` and `image` are.
    package var isNumeric: Bool { self != .data && self != .image }
}
