// Rejected: half4 and float4 do not mix in arithmetic (specification 2.15).
#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
using namespace metal;

#define texture(ch, uv) ch.sample((uv) * size)

[[ stitchable ]] half4 cornerShade(float2 position, SwiftUI::Layer iChannel0, float2 size, float4 tint) {
    float2 uv = position / size;
    float2 edge = uv * (1.0 - uv);
    float vig = pow(edge.x * edge.y * 18.0, 0.3);
    half4 src = texture(iChannel0, uv);
    src.rgb *= vig;
    return src * tint; // error
}
