// Red and blue part from green as they do in a cheap lens, the more so the further from the lens's centre.
//
// Five samples along the radius stand for the spectrum from red to blue, so that a fringe is a small rainbow and not
// a second copy. The parting begins at `focus`, a share of the view's half diagonal, and reaches `amount` at the whole.
#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
#include "../Common.h"
using namespace metal;

[[stitchable]] half4 chromaticAberration(float2 position, SwiftUI::Layer layer,
                                         float2 size, float time, float2 touch, float touchAge,
                                         float amount, float focus) {
    float2 fromLens = position - dragPoint(size, time, touch, touchAge);
    float radius = length(fromLens);
    float spread = saturate((radius / (0.5 * length(size)) - focus) / (1.0 - focus));
    float2 parting = amount * spread * fromLens / max(radius, 1.0);

    const float3 spectrum[5] = {
        float3(0.55, 0.0, 0.0), float3(0.45, 0.2, 0.0), float3(0.0, 0.6, 0.0), float3(0.0, 0.2, 0.45),
        float3(0.0, 0.0, 0.55),
    };
    float3 light = float3(0.0);
    float coverage = 0.0;
    for (int band = 0; band < 5; band++) {
        float4 color = float4(layer.sample(keptInView(position + 0.5 * float(band - 2) * parting, position, size)));
        light += spectrum[band] * color.rgb;
        coverage += spectrum[band].g * color.a;
    }

    // The outline is green's. Where red or blue spills past it, alpha rises just enough to hold that light.
    return half4(half3(light), half(max(coverage, max3(light.r, light.g, light.b))));
}
