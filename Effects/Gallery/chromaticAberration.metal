// Red and blue part from green as they do in a cheap lens, the more so the further from the lens's centre.
//
// Samples along the radius stand for the spectrum from red to blue, so that a fringe is a smooth rainbow. Each pixel
// shifts them a little, which hides their steps. The parting begins at `focus`, a share of the view's half diagonal,
// and reaches `amount` at the whole. A view under 200 points on a side gets less, in proportion.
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
    float2 parting = amount * saturate(min(size.x, size.y) / 200.0) * spread * fromLens / max(radius, 1.0);

    int bands = 2 * int(clamp(ceil(length(parting)), 2.0, 8.0));
    float shift = fract(dot(floor(3.0 * position), float2(0.7548777, 0.5698403)));
    float3 light = float3(0.0), total = float3(0.0);
    float coverage = 0.0;
    for (int band = 0; band < bands; band++) {
        float along = 2.0 * (float(band) + shift) / float(bands) - 1.0;
        float3 response = saturate(1.0 - abs(along - float3(-0.5, 0.0, 0.5)) * 2.0);
        float4 color = float4(layer.sample(keptInView(position + along * parting, position, size)));
        light += response * color.rgb;
        coverage += response.g * color.a;
        total += response;
    }
    light /= total;
    coverage /= total.g;

    // The outline is green's. Where red or blue spills past it, alpha rises just enough to hold that light.
    return half4(half3(light), half(max(coverage, max3(light.r, light.g, light.b))));
}
