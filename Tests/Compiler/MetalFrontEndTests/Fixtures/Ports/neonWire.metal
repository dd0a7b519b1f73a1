// Rejected: length has no scalar overload, and a float widens equally well to every vector (Apple's metal_geometric).
#include <metal_stdlib>
using namespace metal;

[[ stitchable ]] half4 neonWire(float2 pos, half4 color, float2 res, float t) {
    float2 uv = pos / res * 2. - 1.;
    float3 acc = float3(0);
    for (int k = 0; k < 3; k++) {
        float y = .35 * sin(uv.x * (2. + k) + t + k);
        float d = length(uv.y - y); // error
        acc[k] += .015 / (d + .004);
    }
    return half4(half3(acc), 1);
}
