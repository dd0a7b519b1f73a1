// Rejected: a global named bias is ambiguous with the struct metal::bias where it is used (Apple's metal_texture).
#include <metal_stdlib>
using namespace metal;

constant float bands = 5.0;
constant float bias = 0.08;

[[ stitchable ]] half4 posterThreshold(float2 position, half4 color) {
    float3 c = float3(color.rgb);
    float checker = fmod(floor(position.x) + floor(position.y), 2.0) - 0.5;
    c += checker * bias; // error
    c = round(c * bands) / bands;
    return half4(half3(c), color.a);
}
