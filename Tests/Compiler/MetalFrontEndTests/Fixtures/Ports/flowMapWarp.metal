// Accepted: a constexpr sampler may be at program scope, and sample takes a level or an offset (specification 2.9).
#include <metal_stdlib>
using namespace metal;

constexpr sampler wrapLinear(address::repeat, filter::linear);

#define texture(ch, uv) float4(ch.sample(wrapLinear, uv))
#define textureLod(ch, uv, lod) float4(ch.sample(wrapLinear, uv, level(lod)))

float2 flowAt(texture2d<half> map, float2 uv) {
    return texture(map, uv).xy + textureLod(map, uv * 2., 0.).zw - 1.;
}

[[ stitchable ]] half4 flowMapWarp(float2 position, half4 color, texture2d<half> iChannel0, float time) {
    float2 uv = position / 256.;
    uv += .05 * flowAt(iChannel0, uv + time * .02);
    return iChannel0.sample(wrapLinear, uv, int2(1, 0)) * color.a;
}
