#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
using namespace metal;

namespace every {
[[stitchable]] half4 types(float2 position, SwiftUI::Layer layer, float seconds, float2 touch, float2 size, float shift,
                           float3 gain, half4 tint, device const float *stops, int stopCount,
                           device const half4 *inks, int inkCount, device const void *table, int byteCount,
                           texture2d<half> mask) {
    half4 color = layer.sample(position + float2(shift, 0) * sin(seconds));
    half3 extra = inks[int(position.x) % inkCount].rgb * half(stops[int(position.y) % stopCount]);
    float level = byteCount > 0 ? ((device const uchar *)table)[0] / 255.0 : 0.5;
    half3 masked = mask.sample(sampler(), position / size).rgb * tint.rgb;
    return half4(half3(gain) * color.rgb + 0.3h * extra + half(level * touch.x / 32) * masked, color.a * 0.8h);
}
}
