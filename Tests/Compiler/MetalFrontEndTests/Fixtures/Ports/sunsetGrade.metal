// Accepted: scalars convert in a constructor, and one whole vector converts explicitly (specification 2.2.2, 2.14).
#include <metal_stdlib>
using namespace metal;

typedef float3 vec3;
typedef float4 vec4;

[[ stitchable ]] half4 sunsetGrade(float2 position, half4 color, float2 size) {
    vec4 src = vec4(color);
    vec3 warm = static_cast<vec3>(color.rgb) * vec3(1.1, 0.9, 0.75);
    float y = position.y / size.y;
    half4 top = half4(half3(warm), src.a);
    half4 bottom = half4(src.r * 0.6, color.g * 0.5h, warm.b, src.a);
    half4 flare = half4(vec4(src.a * 0.1, src.gb * 0.05, 0));
    return mix(top, bottom, half(y)) + flare;
}
