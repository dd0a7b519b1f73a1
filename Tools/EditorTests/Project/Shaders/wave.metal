#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
#include "shared.h"
using namespace metal;

/// Sways the view from side to side.
[[stitchable]] half4 wave(float2 position, SwiftUI::Layer layer, float amount) {
    float2 shift = float2(sway(position.y) * amount, 0);
    half4 left = layer.sample(position - shift);
    half4 right = layer.sample(position + shift);
    return mix(left, right, 0.5h);
}
