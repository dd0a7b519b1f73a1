// Accepted: the ban on lambdas ended with Metal 3.2 (specification 1.4.4 has the old ban).
#include <metal_stdlib>
using namespace metal;

[[ stitchable ]] half4 embossedCoin(float2 position, half4 color, float2 size, float time) {
    const float2 p = (2.0 * position - size) / size.y;
    auto height = [=](float2 q) {
        float r = length(q);
        return smoothstep(0.8, 0.75, r) * (1.0 + 0.05 * sin(r * 40.0 - time));
    };
    const float2 e = float2(0.004, 0.0);
    float3 n = normalize(float3(height(p - e.xy) - height(p + e.xy), height(p - e.yx) - height(p + e.yx), 0.05));
    float lit = saturate(dot(n, normalize(float3(-1, -1, 1))));
    return half4(half3(1.0, 0.8, 0.3) * half(lit), 1.0);
}
