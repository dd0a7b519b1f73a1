// The picture is printed in dots on a turned grid: in one ink, or with `color` in its own colours.
//
// A dot's area is the ink that the picture wants there. The whole cell shares one reading, so every dot is round and of
// one colour. The paper is laid in dots too, as large as the picture is opaque. A coloured dot is as much deeper than
// the picture as makes up for the paper around it, and no darker than `ink`.
#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
#include "../Common.h"
using namespace metal;

/// How much of a point is under a dot that covers `area` of its cell. Past pi / 4 dots merge, and must grow faster.
static float dotCoverage(float fromCenter, float area, float spacing) {
    float radius = spacing * (sqrt(area / M_PI_F) + 0.18 * smoothstep(0.785, 1.0, area)) + 0.5 * smoothstep(0.9, 1.0, area);
    return saturate(radius - fromCenter + 0.5) * saturate(2.0 * radius);
}

[[stitchable]] half4 halftone(float2 position, SwiftUI::Layer layer,
                              float2 size, float time, float2 touch, float touchAge,
                              float spacing, float degrees, float color, half4 ink, half4 paper) {
    float angle = degrees * M_PI_F / 180.0;
    float2 inCell = (fract(rotated(position - 0.5 * size, -angle) / spacing) - 0.5) * spacing;
    float4 pixel = float4(0.0);
    for (int quarter = 0; quarter < 4; quarter++) {
        float2 toQuarter = (0.5 * float2(quarter % 2, quarter / 2) - 0.25) * spacing - inCell;
        pixel += 0.25 * float4(layer.sample(keptInView(position + rotated(toQuarter, angle), position, size)));
    }

    // Ink on paper looks darker than its area suggests, so the middle tones are opened up.
    float3 wanted = saturate(1.0 - pixel.rgb / max(pixel.a, 0.004));
    wanted *= 0.65 + 0.35 * wanted;
    float area = mix(luma(wanted), 0.97 * pow(max3(wanted.r, wanted.g, wanted.b), 0.8), color);
    float3 tint = color * saturate(1.0 - wanted / max(area, 0.004));

    // Ink is a filter, so it multiplies the paper. A translucent ink or paper tends to white.
    float3 sheet = float3(paper.rgb) + 1.0 - float(paper.a);
    float3 dye = mix(float3(ink.rgb) + 1.0 - float(ink.a), float3(1.0), tint);
    float3 print = sheet * mix(float3(1.0), dye, dotCoverage(length(inCell), area, spacing));
    float alpha = all(position >= 0.0 && position <= size) ? dotCoverage(length(inCell), pixel.a, spacing) : 0.0;
    return half4(half3(saturate(print) * alpha), half(alpha));
}
