// The blur of something that moves in a straight line: `streak` is how far it goes while the shutter is open.
//
// Each pixel averages evenly spaced taps along the streak, which is centred on it, so the blur never seems to shift
// the picture. No tap is further away than half the streak.
#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
#include "Taps.h"
using namespace metal;

[[stitchable]] half4 linearMotionBlur(float2 position, SwiftUI::Layer layer,
                                      float2 size, float time, float2 touch, float touchAge,
                                      float2 streak) {
    int taps = tapsAlong(length(streak), 1.5, 24.0);
    float4 sum = float4(0.0);
    for (int tap = 0; tap < taps; tap++) {
        float along = (float(tap) + 0.5) / float(taps) - 0.5;
        sum += float4(layer.sample(position + along * streak));
    }
    return half4(sum / float(taps));
}
