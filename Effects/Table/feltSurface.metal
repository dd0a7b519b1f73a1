// A gaming table's felt under a lamp. It uses only the input's alpha.
//
// An elliptical pool of warm light falls from near the top left and blends `shadow` into `felt`; the lower half is
// darker by `shade`. The cloth is noise at three scales: fuzz, a nap combed along the light, and a broad mottle. That
// grain is added, so it is as strong on a nearly black cloth as on a bright one.
#include <metal_stdlib>
#include "../Common.h"
#include "Light.h"
using namespace metal;

[[stitchable]] half4 feltSurface(float2 position, half4 color,
                                 float2 size, float time, float2 touch, float touchAge,
                                 half4 felt, half4 shadow, float shade) {
    float2 acrossLight = float2(-towardsLamp.y, towardsLamp.x);
    float2 fromPool = (position - float2(0.36, 0.26) * size) / length(size);
    float2 ellipse = float2(dot(fromPool, acrossLight) / 0.44, dot(fromPool, towardsLamp) / 0.66);
    float pool = exp(-1.3 * dot(ellipse, ellipse));

    float4 cloth = mix(float4(shadow), float4(felt), pool);
    cloth.rgb *= 1.0 - shade * smoothstep(0.4, 1.0, position.y / size.y);
    float3 warmth = float3(1.0, 0.6, 0.0) * ((0.018 + 0.1 * luma(cloth.rgb)) * pool * pool * pool);

    float2 combed = float2(dot(position, acrossLight), dot(position, towardsLamp));
    // Half-point cells, shifted so that no pixel's centre is on a border at 1x, 2x or 3x.
    float fuzz = hash(int2(floor(2.0 * position + 0.25))) - 0.5;
    float nap = valueNoise(combed * float2(1.2, 0.42)) - 0.5;
    float mottle = valueNoise(combed / 23.0) - 0.5;
    float grain = (4.4 * fuzz + 3.9 * nap + 2.2 * mottle) / 255.0;

    return addLight(cloth, warmth + grain) * color.a;
}
