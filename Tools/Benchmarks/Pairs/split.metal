// Layer effect: red and blue part from green along the line from the touch, further towards the corners.
#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
using namespace metal;

[[stitchable]] half4 split(float2 position, SwiftUI::Layer layer, float2 size, float time, float2 touch, float touchAge) {
    float2 d = position - touch;
    float r = length(d) / size.y;
    float2 shift = d * r * (0.02 + 0.005 * sin(time));
    half4 red = layer.sample(position + shift);
    half4 green = layer.sample(position);
    half4 blue = layer.sample(position - shift);
    return half4(red.r, green.g, blue.b, max(green.a, max(red.a, blue.a)));
}
