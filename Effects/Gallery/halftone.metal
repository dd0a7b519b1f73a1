// The picture is printed in dots on a turned grid: in one ink, or with `color` in its own colours.
//
// Each plate is a grid of round dots whose area is the ink wanted at the dot's centre. At `color` 0 the key plate
// prints everything in `ink`. Towards 1 it keeps only the shadows, and plates of cyan, magenta and yellow take over,
// turned from it by the printer's usual angles so that they form rosettes and not moire.
#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
#include "../Common.h"
using namespace metal;

/// Cyan, magenta, yellow and key, each 0...1, for a premultiplied colour. Clear needs no ink.
static float4 inksFor(float4 pixel, float color) {
    // Ink on paper looks darker than its area suggests, so the middle tones are opened up.
    float3 wanted = pixel.a - pixel.rgb;
    wanted *= 0.55 + 0.45 * wanted;
    float gray = min3(wanted.r, wanted.g, wanted.b);
    float key = gray * gray;
    return float4(color * (wanted - key) / max(1.0 - key, 0.05), mix(luma(wanted), key, color));
}

/// How much of a point is under a dot that covers `area` of its cell. Past pi / 4 dots merge, and must grow faster.
static float dotCoverage(float fromCenter, float area, float spacing) {
    float radius = spacing * (sqrt(max(area, 0.0) / M_PI_F) + 0.2 * smoothstep(0.785, 1.0, area));
    return saturate(radius - fromCenter + 0.5) * saturate(2.0 * radius);
}

[[stitchable]] half4 halftone(float2 position, SwiftUI::Layer layer,
                              float2 size, float time, float2 touch, float touchAge,
                              float spacing, float degrees, float color, half4 ink, half4 paper) {
    const float turns[4] = {-30.0, 30.0, -45.0, 0.0};
    const float3 processInks[3] = {float3(0.0, 0.86, 0.98), float3(0.98, 0.08, 0.8), float3(1.0, 0.94, 0.06)};

    // Inks are filters, so they multiply. A translucent ink or paper tends to white.
    float3 print = float3(paper.rgb) + 1.0 - float(paper.a);
    float3 keyInk = float3(ink.rgb) + 1.0 - float(ink.a);
    for (int plate = 0; plate < 4; plate++) {
        float angle = (degrees + turns[plate]) * M_PI_F / 180.0;
        float2 inCell = (fract(rotated(position - 0.5 * size, -angle) / spacing) - 0.5) * spacing;
        float4 pixel = float4(layer.sample(keptInView(position - rotated(inCell, angle), position, size)));
        float coverage = dotCoverage(length(inCell), inksFor(pixel, color)[plate], spacing);
        print *= mix(float3(1.0), plate < 3 ? processInks[min(plate, 2)] : keyInk, coverage);
    }

    // The sheet keeps the content's own outline.
    float alpha = layer.sample(position).a;
    return half4(half3(saturate(print) * alpha), half(alpha));
}
