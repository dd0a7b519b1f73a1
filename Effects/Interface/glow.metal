// Light spills from the view's shapes, in their own colours or in `tint`. It draws up to `radius` outside the view.
//
// The light is a blurred copy, laid under the view. Its samples' weights fall to zero at `radius`, so it has no
// rim. In SwiftUI, pass a `maxSampleOffset` of at least `radius`, or the glow is cut off.
#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
#include "../Common.h"
using namespace metal;

[[stitchable]] half4 glow(float2 position, SwiftUI::Layer layer,
                          float radius, float intensity, half4 tint) {
    half4 view = layer.sample(position);
    if (view.a >= 1.0h) {
        return view;
    }

    // The samples are as dense at any radius, or thin strokes would show the gaps. So the cost grows with its square.
    int count = int(clamp(0.6 * radius * radius, 24.0, 360.0));
    float4 sum = float4(0.0);
    float total = 0.0;
    for (int index = 0; index < count; index++) {
        float2 offset = latticePoint(index, count);
        offset *= 0.8 + 0.2 * offset * offset;
        float nearness = 1.0 - length_squared(offset);
        if (nearness > 0.1) {
            sum += nearness * nearness * float4(layer.sample(position + radius * offset));
            total += nearness * nearness;
        }
    }
    float4 mean = sum / total;

    // A dark colour is raised to full brightness, or it would cast a shadow. The tint's alpha says how far it takes over.
    float3 own = mean.rgb + 0.02 * mean.a + 1e-6;
    float3 hue = float3(tint.rgb) + (1.0 - float(tint.a)) * own / max3(own.r, own.g, own.b);
    float strength = 1.0 - exp(-intensity * mean.a);
    return over(view, half4(half3(strength * saturate(hue)), half(strength)));
}
