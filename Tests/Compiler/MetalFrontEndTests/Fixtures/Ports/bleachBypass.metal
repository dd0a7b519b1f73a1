// Rejected: a half4 does not convert to a half3 by dropping a component (specification 2.15).
#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
using namespace metal;

[[ stitchable ]]
half4 bleachBypass(float2 position, SwiftUI::Layer layer, float amount)
{
    half4 texel = layer.sample(position);
    half3 base = texel; // error
    half luma = dot(base, half3(0.21h, 0.72h, 0.07h));
    half3 dark = 2.0h * base * luma;
    half3 light = 1.0h - 2.0h * (1.0h - base) * (1.0h - luma);
    half3 harsh = luma < 0.5h ? dark : light;
    return half4(mix(base, harsh, half(amount)), texel.a);
}
