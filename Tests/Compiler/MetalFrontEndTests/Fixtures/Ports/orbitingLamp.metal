// Rejected: a variable in the constant address space cannot be written (specification 4.2).
#include <metal_stdlib>
using namespace metal;

constant float3 lampPos = float3(0.0, 0.6, -1.0);

float shade(float3 n) { return max(dot(n, normalize(lampPos)), 0.05); }

[[ stitchable ]] half4 orbitingLamp(float2 position, half4 color, float2 size, float time) {
    lampPos.x = 2.0 * sin(time); // error
    float2 p = (position * 2.0 - size) / min(size.x, size.y);
    float h = 0.64 - dot(p, p);
    if (h < 0.0) return color;
    float3 n = normalize(float3(p, -sqrt(h)));
    return half4(half3(0.9, 0.6, 0.4) * half(shade(n)), 1.0);
}
