#include <SwiftUI/SwiftUI_Metal.h>
#include <metal_stdlib>
using namespace metal;

[[stitchable]] float2 shift(float2 position, float2 by) { return position - by; }

[[stitchable]] half4 tinted(float2 position, half4 color, device const float *levels, int levelCount,
                            device const half4 *inks, int inkCount) {
    int column = int(abs(position.x) / 16);
    return mix(color, inks[column % inkCount], half(levels[column % levelCount]));
}

[[stitchable]] half4 mirrored(float2 position, half4 color, float2 size, texture2d<half> other) {
    return (color + other.sample(sampler(filter::linear), 1 - position / size)) / 2;
}

[[stitchable]] half4 ramp(float2 position) { return half4(half2(position / 256), 0, 1); }
