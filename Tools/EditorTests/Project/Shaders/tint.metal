#include <metal_stdlib>
#include "shared.h"
using namespace metal;

half3 dimmed(half3 rgb, float level) { return rgb * half(level); }

[[stitchable]] half4 tint(float2 position, half4 color, float level) {
    float band = level * (0.75 + 0.25 * sway(position.x));
    return half4(dimmed(color.rgb, band), color.a);
}
