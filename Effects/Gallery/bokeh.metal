// The picture goes out of focus, and its highlights swell into discs.
//
// Each pixel takes about `samples` samples from a disc. A real highlight is far brighter than a picture can hold, so
// bright samples count for more than dark ones. That weighs the colour only: the outline gets a plain blur. A line much
// thinner than the gaps between samples shows them; more `samples` fill it in, at a cost in proportion.
#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
#include "../Common.h"
using namespace metal;

[[stitchable]] half4 bokeh(float2 position, SwiftUI::Layer layer,
                           float2 size, float time, float2 touch, float touchAge,
                           float radius, float highlights, float samples) {
    int count = max(int(samples * 4.0 / M_PI_F), 4);
    float4 sum = float4(0.0);
    float alpha = 0.0, total = 0.0;
    for (int index = 0; index < count; index++) {
        float2 offset = latticePoint(index, count);
        float aperture = min(6.0 - 6.0 * length_squared(offset), 1.0);
        if (aperture > 0.0) {
            float4 color = float4(layer.sample(keptInView(position + radius * offset, position, size)));
            float brightness = max3(color.r, color.g, color.b);
            brightness *= brightness;
            sum += aperture * (1.0 + 34.0 * highlights * highlights * brightness * brightness) * color;
            alpha += aperture * color.a;
            total += aperture;
        }
    }
    return half4(sum * alpha / (total * max(sum.a, 1e-6)));
}
