// Rejected: max of a half and a float literal is ambiguous (Apple's metal_math).
#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
using namespace metal;

#define TAPS 16

[[ stitchable ]] half4 highlightBloom(float2 position, SwiftUI::Layer layer, float radius) {
    half3 halo = 0;
    for (int i = 0; i < TAPS; i++) {
        float a = i * 2.39996;
        half4 s = layer.sample(position + radius * sqrt(float(i) / TAPS) * float2(cos(a), sin(a)));
        half peak = max(s.r, max(s.g, s.b));
        halo += s.rgb * max(peak - 0.6h, 0.0); // error
    }
    return layer.sample(position) + half4(halo * (2.5h / TAPS), 0);
}
