// Rejected: a variable at program scope must be in the constant address space (specification 4.2).
#include <metal_stdlib>
using namespace metal;

constant float3 ZENITH = float3(0.05, 0.08, 0.3);
constant float3 HAZE = float3(1.0, 0.5, 0.25);
const float2 SUN = float2(0.65, 0.7); // error

[[ stitchable ]]
half4 duskHorizon(float2 position, half4 color, float2 size) {
    const float2 uv = position / size;
    float3 sky = mix(ZENITH, HAZE, uv.y * uv.y);
    sky += 0.02 / (0.01 + distance(uv, SUN));
    return half4(half3(sky), color.a);
}
