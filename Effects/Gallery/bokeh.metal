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
    const int count = 32;
    const float goldenAngle = 2.39996323;

    float4 sum = float4(0.0);
    float total = 0.0;
    for (int index = 0; index < count; index++) {
        float2 offset = rotated(float2(radius * sqrt((float(index) + 0.5) / count), 0.0), goldenAngle * float(index));
        float4 color = float4(layer.sample(position + offset));
        float glare = max3(color.r, color.g, color.b);
        glare *= glare;
        glare *= glare;
        float weight = 1.0 + 60.0 * highlights * glare * glare;
        sum += weight * color;
        total += weight;
    }
    return half4(sum / total);
}
