// Accepted: a float scalar widens to half3, and no float3 overload can take a half3 (specification 2.15).
#include <metal_stdlib>
using namespace metal;

[[stitchable]]
half4 fadedPrint(float2 position, half4 color, float age)
{
    half3 c = pow(max(color.rgb, 0.0), 2.2);
    half3 paper = half3(0.9, 0.82, 0.66);
    c = mix(c, paper, age * 0.4);
    c = clamp(c * (1.0 + age), 0.02, 0.98);
    c += step(0.8, c) * 0.01;
    c = smoothstep(0.0, 1.0, c);
    return half4(pow(c, 1.0 / 2.2), 1) * color.a;
}
