// What the bundled effects share.
//
// Each spells out the uniform layout after the arguments that SwiftUI supplies, and before its own params:
//
//     float2 size       the view's width and height, in points
//     float  time       seconds on the playback clock; may be negative
//     float2 touch      the latest touch, in points from the top left
//     float  touchAge   seconds since that touch; negative before it
//
// So in SwiftUI every call starts alike:
//
//     ShaderLibrary.ripple(.float2(size), .float(time), .float2(touch), .float(touchAge), ...)
//
// Lengths are points. Colours are premultiplied, gamma-encoded sRGB. Defaults and ranges are in catalog.json.
#pragma once

#include <metal_stdlib>
using namespace metal;

/// Moves a colour towards white by `amount`, 0...1. Premultiplied white is the alpha, so clear pixels stay clear.
inline half4 lighten(half4 color, float amount) {
    return half4(mix(color.rgb, half3(color.a), half(amount)), color.a);
}

/// Moves a colour towards black by `amount`, 0...1, and keeps its alpha.
inline half4 darken(half4 color, float amount) {
    return half4(color.rgb * half(1.0 - amount), color.a);
}
