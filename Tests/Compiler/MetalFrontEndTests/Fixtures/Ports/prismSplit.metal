// Accepted: swizzles may chain, repeat when read, follow a call and be written in any order (specification 2.2.1).
#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
using namespace metal;

[[ stitchable ]] half4 prismSplit(float2 position, SwiftUI::Layer layer, float3 shift) {
    float4 taps = position.xyxy + shift.rgrg * float2(1, -1).xxyy;
    half4 o = layer.sample(position).gggg;
    o.ar = layer.sample(taps.xy).ar;
    o[2] = layer.sample(taps.wzyx.yx).rgb.z;
    o.bgr *= 1.0 + shift.z;
    o.w = max3(o.a, o.g, o.b);
    return o;
}
