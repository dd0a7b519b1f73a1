// A lens of glass follows the finger. Its middle magnifies, and its rounded rim bends the view and parts its colours.
//
// The lens stays within the view, and shrinks to fit, so it suits a label too. Its rim and its shadow show over clear
// parts of the view. Every sample lies between the pixel and the lens's centre.
#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
#include "../Common.h"
using namespace metal;

[[stitchable]] half4 glassLens(float2 position, SwiftUI::Layer layer,
                               float2 size, float time, float2 touch, float touchAge,
                               float radius, float magnification, float refraction, float dispersion, float shine) {
    float edge = min(radius, 0.46 * min(size.x, size.y));
    float2 center = clamp(dragPoint(size, time, touch, touchAge), edge, size - edge);
    float2 fromCenter = position - center;
    float fromEdge = length(fromCenter) - edge;

    float blur = 0.16 * edge;
    float shadow = 1.0 - smoothstep(-blur, blur, length(fromCenter - float2(0.0, 0.07 * edge)) - edge);
    half4 around = over(half4(0.0h, 0.0h, 0.0h, half(0.3 * shine * shadow)), layer.sample(position));
    if (fromEdge > 0.5) {
        return around;
    }

    // The rim's section is a quarter circle: `slope` is 0 on the flat middle, and 1 at the edge.
    float rim = saturate(1.0 + fromEdge / (0.42 * edge));
    float slope = 1.0 - sqrt(1.0 - 0.96 * rim * rim);
    float2 source = center + fromCenter / magnification;
    float2 bend = -0.5 * refraction * slope * fromCenter / magnification;
    half4 red = layer.sample(source + (1.0 - 0.08 * dispersion) * bend);
    half4 green = layer.sample(source + bend);
    half4 blue = layer.sample(source + (1.0 + 0.08 * dispersion) * bend);
    half4 seen = half4(red.r, green.g, blue.b, max3(red.r, green.a, blue.b));

    // A light at the top left glints on the near edge, and more faintly on the far one.
    float facing = dot(fromCenter, float2(-0.6, -0.8)) / edge;
    float glint = facing * facing * (0.8 + 0.2 * facing);
    float outline = saturate(1.0 + fromEdge / (1.0 + 0.012 * edge));
    float light = shine * (0.04 + 0.45 * slope * glint * glint + outline * (0.2 + glint));
    seen = over(half4(0.0h, 0.0h, 0.0h, half(0.2 * shine * slope * (1.0 - glint))), seen);
    return mix(around, over(half4(half(saturate(light))), seen), half(saturate(0.5 - fromEdge)));
}
