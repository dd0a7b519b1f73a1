// The grain of photographic film, which changes `rate` times a second.
//
// Two layers of noise, turned against each other so that no grid shows, clump as silver crystals do. As on film, the
// grain is strongest in the middle tones and averages to nothing, so black stays black and the exposure is unchanged.
#include <metal_stdlib>
#include "../Common.h"
using namespace metal;

/// Three smooth noises in -0.5...0.5, with features one unit wide. Each `seed` gives another pattern.
static float3 crystals(float2 point, int2 seed) {
    float2 corner = floor(point);
    float2 blend = smoothstep(0.0, 1.0, point - corner);
    int2 cell = int2(corner) + seed;
    return mix(mix(hash3(cell), hash3(cell + int2(1, 0)), blend.x),
               mix(hash3(cell + int2(0, 1)), hash3(cell + int2(1, 1)), blend.x), blend.y) - 0.5;
}

[[stitchable]] half4 filmGrain(float2 position, half4 color, float time,
                               float amount, float grainSize, float chroma, float rate) {
    uint frame = hashBits(int2(int(floor(time * rate)), 0));
    int2 seed = int2(int(frame >> 16), int(frame & 0xFFFFu));
    float3 noise = crystals(rotated(position, 0.5) / grainSize, seed)
        + 0.7 * crystals(rotated(position, 1.3) / (0.62 * grainSize), seed.yx);
    float3 grain = mix(float3(0.577 * (noise.r + noise.g + noise.b)), noise, chroma);

    float3 light = float3(color.rgb);
    float alpha = float(color.a);
    float3 room = sqrt(max(light * (alpha - light), 0.0));
    return half4(half3(clamp(light + amount * room * grain, 0.0, alpha)), color.a);
}
