// Layer effect: a blur along circles round the touch. Longer arcs take more taps, from 2 to 24.
#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
using namespace metal;

[[stitchable]] half4 arc(float2 position, SwiftUI::Layer layer, float2 size, float time, float2 touch, float touchAge) {
    float2 d = position - touch;
    float sweep = 0.08 * exp(-0.3 * touchAge);
    int taps = int(clamp(ceil(length(d) * sweep / 2.5), 2.0, 24.0));
    half4 sum = half4(0.0);
    for (int i = 0; i < taps; i++) {
        float angle = sweep * ((float(i) + 0.5) / float(taps) - 0.5);
        float s = sin(angle), c = cos(angle);
        sum += layer.sample(touch + float2(c * d.x - s * d.y, s * d.x + c * d.y));
    }
    return sum / half(taps);
}
