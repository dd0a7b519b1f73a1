// Layer effect: hexagonal tiles that turn round the touch, each the colour at its centre, with grout between them.
#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
using namespace metal;

[[stitchable]] half4 mosaic(float2 position, SwiftUI::Layer layer, float2 size, float time, float2 touch, float touchAge) {
    float tile = 28.0;
    float s = sin(0.2 * time), c = cos(0.2 * time);
    float2x2 turn = float2x2(float2(c, s), float2(-s, c));
    float2 p = turn * (position - touch) / tile;
    float2 period = float2(1.0, 1.7320508);
    float2 a = p - period * (floor(p / period) + 0.5);
    float2 b = p - period * floor(p / period + 0.5);
    float2 offset = dot(a, a) < dot(b, b) ? a : b;
    half4 color = layer.sample(touch + (p - offset) * turn * tile);
    float edge = max(abs(offset.x), dot(abs(offset), 0.5 * period));
    half shade = half(1.0 - 0.6 * smoothstep(0.42, 0.48, edge));
    return half4(color.rgb * shade, color.a);
}
