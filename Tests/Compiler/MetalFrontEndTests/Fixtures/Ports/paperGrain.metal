// Rejected: a texture's sample needs a sampler before the coordinate (Apple's metal_texture2d).
#include <metal_stdlib>
using namespace metal;

[[ stitchable ]] half4 paperGrain(float2 position, half4 color, texture2d<half> iChannel1, float depth) {
    float2 texSize = float2(iChannel1.get_width(), iChannel1.get_height());
    float2 uv = fract(position / texSize);
    half fibre = iChannel1.sample(uv).r; // error
    half3 stained = color.rgb * half3(1.0, 0.96, 0.88);
    stained *= 1.0h - half(depth) * (1.0h - fibre);
    return half4(stained, color.a);
}
