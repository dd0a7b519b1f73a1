// A failing video signal: slices jump sideways, the channels separate and blocks invert.
//
// Time is cut into `rate` steps a second, and everything is a hash of the step, so the picture holds still and then
// snaps. Each step has its own violence. Slices of two heights jump by at most `amount` between them, and the channels
// part furthest, by `separation`, in a slice that has jumped.
#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
#include "../Common.h"
using namespace metal;

/// How far the slice at `row` jumps, in -1...1. A `share` of slices do, and their heights are uneven.
static float sliceJump(float row, float share, int seed) {
    float3 random = hash3(int2(int(floor(row + 1.5 * valueNoise(row, seed))), seed + 1));
    return random.x < share ? (0.3 + 0.7 * random.y) * (random.z < 0.5 ? -1.0 : 1.0) : 0.0;
}

[[stitchable]] half4 glitch(float2 position, SwiftUI::Layer layer,
                            float2 size, float time, float2 touch, float touchAge,
                            float amount, float separation, float blocks, float sliceHeight, float rate) {
    int seed = 8 * int(floor(time * rate));
    float violence = 0.55 + 0.45 * hash(int2(seed, -1));
    float row = position.y / sliceHeight;
    float jump = 0.75 * sliceJump(row, 0.55 * violence, seed) + 0.25 * sliceJump(5.0 * row, 0.25 * violence, seed + 2);
    float2 source = position + float2(amount * jump, 0.0);

    float2 parting = float2(separation * (0.3 * violence + 0.7 * saturate(2.0 * abs(jump))), 0.0);
    half4 red = layer.sample(keptInView(source + parting, position, size));
    half4 green = layer.sample(keptInView(source, position, size));
    half4 blue = layer.sample(keptInView(source - parting, position, size));
    float3 color = float3(red.r, green.g, blue.b);
    float alpha = max3(float(red.a), float(green.a), float(blue.a));

    // Damage comes in clusters: a coarse grid picks the places, and a fine one the blocks within them.
    float2 grid = source / (sliceHeight * float2(4.0, 1.0));
    float3 cluster = hash3(int2(floor(grid)) + int2(97 * seed, 5));
    float3 block = hash3(int2(floor(grid * float2(2.0 + floor(6.0 * cluster.y), 4.0))) + int2(3, 89 * seed));
    if (cluster.x < blocks * (0.1 + 0.7 * blocks * blocks) * violence && block.x < 0.45) {
        // On a dark picture, sparing green gives magenta and sparing red gives cyan.
        float3 inverts = float3(step(0.4, block.y), 1.0 - step(0.6, block.y), 1.0);
        color = mix(color, alpha - color, inverts);
    }

    // The slices that jump lose every other line.
    float dropout = 0.2 * saturate(abs(jump) * amount / 16.0) * step(0.5, fract(0.25 * position.y));
    return darken(half4(half3(color), half(alpha)), dropout);
}
