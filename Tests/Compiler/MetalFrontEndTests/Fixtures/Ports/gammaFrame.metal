// Accepted: vector comparisons go through any, all and select, and not is C++'s word for ! (specification 3.1, 6.4).
#include <metal_stdlib>
using namespace metal;

#define lessThan(a, b) ((a) < (b))
#define greaterThan(a, b) ((a) > (b))
typedef bool2 bvec2;

[[ stitchable ]] half4 gammaFrame(float2 position, half4 color, float2 size) {
    float2 uv = position / size;
    bvec2 inside = greaterThan(uv, float2(0.05)) && lessThan(uv, float2(0.95));
    if (any(not(inside))) return half4(0, 0, 0, 1);
    if (all(color.rgb == half3(0))) return color;
    float3 c = abs(float3(color.rgb));
    c = select(pow(c, 0.45), c * 8.0, lessThan(c, float3(0.02)));
    c *= float3(c > 0.1);
    return half4(half3(c), color.a);
}
