// Rejected: the file's saturate and metal::saturate match the call equally well (Apple's metal_common).
#include <metal_stdlib>
using namespace metal;

float saturate(float x) { return clamp(x, 0.0, 1.0); }

float blob(float2 p, float2 c, float r) { return r * r / (dot(p - c, p - c) + 1e-4); }

[[ stitchable ]] half4 softMetaballs(float2 position, float2 size, float time) {
    float2 p = (position - size / 2) / size.y;
    float field = blob(p, 0.25 * float2(cos(time), sin(time * 1.4)), 0.12)
                + blob(p, 0.2 * float2(sin(time * 0.7), cos(time)), 0.15);
    float body = saturate((field - 1.0) * 12.0); // error
    return half4(0.1, 0.8, 0.6, 1.0) * half(body);
}
