// Rejected: a float3 cannot be one of several arguments of a half4 constructor (specification 2.2.2).
#include <metal_stdlib>
using namespace metal;

using vec3 = float3;

inline vec3 ramp(float t) {
    return vec3(0.7, 0.55, 0.65) + vec3(0.3, 0.4, 0.3) * sin(6.28318 * t + vec3(0.2, 1.9, 3.6));
}

[[ stitchable ]] half4 candyPalette(float2 position, half4 color, float2 size, float time) {
    float2 uv = position / size;
    auto col = ramp(uv.x + 0.2 * sin(uv.y * 9.0 + time));
    col *= float(color.a);
    return half4(col, color.a); // error
}
