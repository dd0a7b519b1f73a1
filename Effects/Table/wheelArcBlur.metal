// The blur of a turning wheel. Between the two radii the picture smears round `center`; elsewhere it is unchanged.
//
// Each pixel averages taps along an arc of `angle` radians that is centred on it, so the blur never seems to turn the
// wheel. Longer arcs get more taps. None is further away than 2 R sin(angle / 4), R being the outer radius.
#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
#include "Taps.h"
using namespace metal;

/// Turns `point` by the angle whose cosine and sine are `by`.
static float2 turned(float2 point, float2 by) {
    return float2(point.x * by.x - point.y * by.y, point.x * by.y + point.y * by.x);
}

[[stitchable]] half4 wheelArcBlur(float2 position, SwiftUI::Layer layer,
                                  float2 size, float time, float2 touch, float touchAge,
                                  float2 center, float angle, float innerRadius, float outerRadius,
                                  float sampleSpacing, float maxSamples) {
    float2 spoke = position - center;
    float radius = length(spoke);
    if (radius < innerRadius || radius > outerRadius) {
        return layer.sample(position);
    }

    int taps = tapsAlong(radius * abs(angle), sampleSpacing, maxSamples);
    float pitch = angle / float(taps);
    float first = 0.5 * (pitch - angle);
    float2 advance = float2(cos(pitch), sin(pitch));
    spoke = turned(spoke, float2(cos(first), sin(first)));

    float4 sum = float4(0.0);
    for (int tap = 0; tap < taps; tap++) {
        sum += float4(layer.sample(center + spoke));
        spoke = turned(spoke, advance);
    }
    return half4(sum / float(taps));
}
