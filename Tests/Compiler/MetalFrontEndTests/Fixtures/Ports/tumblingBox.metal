// Rejected: *= with a matrix takes its vector by reference, and a swizzle cannot bind to one (Apple's metal_matrix).
#include <metal_stdlib>
using namespace metal;

#define ROT(a) float2x2(cos(a), sin(a), -sin(a), cos(a))

float scene(float3 p, float t) {
    p.xy = p.xy * ROT(t * .4);
    p.zx *= ROT(t); // error
    float3 q = abs(p) - .55;
    return length(max(q, 0.)) - .08;
}

[[ stitchable ]] half4 tumblingBox(float2 position, half4 color, float2 size, float time) {
    float3 rd = normalize(float3((position - size * .5) / size.y, 1.));
    float t = 0.;
    for (int i = 0; i < 40; i++) t += scene(float3(0, 0, -3) + rd * min(t, 9.), time);
    return half4(half3(exp(2. - t)), 1.);
}
