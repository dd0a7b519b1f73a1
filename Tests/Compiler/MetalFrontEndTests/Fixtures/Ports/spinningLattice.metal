// Accepted: a whole vector may be *= a matrix, and a swizzle may be assigned a product (Apple's metal_matrix).
#include <metal_stdlib>
using namespace metal;

#define ROT(a) float2x2(cos(a), sin(a), -sin(a), cos(a))

[[ stitchable ]] half4 spinningLattice(float2 position, half4 color, float2 size, float time) {
    float2 uv = (position - size * .5) / size.y;
    uv *= ROT(time * .1);
    float3 rd = normalize(float3(uv, .8));
    rd.zx = rd.zx * ROT(.3 * sin(time));
    rd.xy *= float2(1., -1.);
    float t = 0.;
    for (int i = 0; i < 32; i++) {
        float3 q = fract(float3(0, 0, time) + rd * t) - .5;
        t += min(length(q.xy), length(q.yz)) - .06;
    }
    return half4(half3(1. / (1. + t * t * .2)), 1.);
}
