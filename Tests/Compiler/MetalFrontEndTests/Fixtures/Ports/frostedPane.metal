// Accepted: local variables may hide library names such as bias, level, filter, quad and distance (C++14 3.3.10).
#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
using namespace metal;

[[ stitchable ]] half4 frostedPane(float2 position, SwiftUI::Layer layer, float2 clearSpot, float level) {
    float distance = metal::distance(position, clearSpot);
    float bias = 0.5;
    float filter = level * smoothstep(40.0, 140.0, distance) + bias;
    float2 quad[4] = { float2(-1, -1), float2(1, -1), float2(-1, 1), float2(1, 1) };
    half4 out = 0;
    for (int in = 0; in < 4; in++) {
        float2 coord = position + quad[in] * filter;
        half4 sample = layer.sample(coord);
        out += sample / 4;
    }
    return out;
}
