// The picture goes out of focus, and its highlights swell into discs.
//
// Samples lie on a golden-angle spiral, which fills a disc evenly. A real highlight is far brighter than a picture can
// hold, so bright samples count for many times more than dark ones, and one of them is enough to light the pixel.
// Every pixel uses the same spiral, so there is no grain.
#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
#include "../Common.h"
using namespace metal;

[[stitchable]] half4 bokeh(float2 position, SwiftUI::Layer layer,
                           float2 size, float time, float2 touch, float touchAge,
                           float radius, float highlights) {
    const int count = 28;
    const float goldenAngle = 2.39996323;

    float2 direction = float2(1.0, 0.0);
    float4 sum = float4(0.0);
    float total = 0.0;
    for (int index = 0; index < count; index++) {
        // A little crowding towards the rim gives a disc a rounder, firmer edge.
        float along = (float(index) + 0.5) / count;
        float2 offset = radius * sqrt(along * (1.35 - 0.35 * along)) * direction;
        direction = rotated(direction, goldenAngle);

        float4 color = float4(layer.sample(keptInView(position + offset, position, size)));
        float glare = max3(color.r, color.g, color.b);
        glare *= glare;
        float weight = 1.0 + 40.0 * highlights * glare * glare;
        sum += weight * color;
        total += weight;
    }
    return half4(sum / total);
}
