// The picture goes out of focus, and its highlights swell into discs.
//
// Samples lie on a golden-angle spiral, which fills a disc evenly. A real highlight is far brighter than a picture can
// hold, so bright samples count for many times more than dark ones, and one of them is enough to light the pixel.
// Every pixel uses the same spiral, so there is no grain. A light smaller than the gaps between samples shows the
// spiral itself: more `samples` fill it in, at a cost in proportion.
#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
#include "../Common.h"
using namespace metal;

[[stitchable]] half4 bokeh(float2 position, SwiftUI::Layer layer,
                           float2 size, float time, float2 touch, float touchAge,
                           float radius, float highlights, float samples) {
    const float goldenAngle = 2.39996323;

    int count = max(int(samples), 1);
    float2 stride = float2(radius * rsqrt(float(count)), 0.0);
    float4 sum = float4(0.0);
    float total = 0.0;
    for (int index = 0; index < count; index++) {
        float2 offset = sqrt(float(index) + 0.5) * stride;
        stride = rotated(stride, goldenAngle);

        float4 color = float4(layer.sample(keptInView(position + offset, position, size)));
        float brightness = max3(color.r, color.g, color.b);
        float weight = 1.0 + highlights * brightness * (3.0 + 60.0 * brightness * brightness * brightness);
        sum += weight * color;
        total += weight;
    }
    return half4(sum / total);
}
