// The picture becomes tiles, which `roundness` morphs from flat squares to the round lamps of an LED wall.
//
// A tile takes the mean of four samples, so that thin lines do not flicker as they move. Its outline is a rounded
// square that shrinks and rounds into a circle. A lamp is brighter than its tile, to make up for the dark around it,
// is hottest in the middle and spills a little light onto its panel.
#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
#include "../Common.h"
using namespace metal;

[[stitchable]] half4 pixelate(float2 position, SwiftUI::Layer layer,
                              float2 size, float time, float2 touch, float touchAge,
                              float tile, float roundness) {
    float2 center = 0.5 * size + (floor((position - 0.5 * size) / tile) + 0.5) * tile;
    float4 color = float4(0.0);
    for (int quarter = 0; quarter < 4; quarter++) {
        float2 source = center + 0.4 * tile * (float2(quarter & 1, quarter >> 1) - 0.5);
        color += 0.25 * float4(layer.sample(keptInView(source, position, size)));
    }

    float2 fromCenter = abs(position - center);
    float halfWidth = tile * (0.5 - 0.08 * roundness);
    float corner = roundness * halfWidth;
    float outside = length(max(fromCenter - halfWidth + corner, 0.0)) - corner;
    float lamp = 1.0 - saturate(outside + 0.5) * saturate(5.0 * roundness);

    float middle = saturate(1.0 - length_squared(fromCenter) / (halfWidth * halfWidth));
    float3 vivid = max(mix(float3(luma(color.rgb)), color.rgb, 1.0 + 0.3 * roundness), 0.0);
    float3 lit = vivid * (1.0 + roundness * (0.05 + 0.25 * middle)) + 0.04 * roundness * color.a;
    float3 panel = color.rgb * (0.15 + 0.35 * luma(color.rgb));
    return half4(half3(mix(panel, min(lit, color.a), lamp)), half(color.a));
}
