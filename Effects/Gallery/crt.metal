// An old picture tube: bulging glass, scanlines, RGB stripes, dark corners and a band that rolls slowly down.
//
// The glass shifts each sample outward, by `bulge` points at the corners, and what falls off the tube is black.
// Scanlines follow the glass, and thin out where the beam is dim. Lines and stripes are cosines about a mean of one,
// which keeps the picture's brightness and does not beat against the pixels as hard edges would.
#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
#include "../Common.h"
using namespace metal;

[[stitchable]] half4 crt(float2 position, SwiftUI::Layer layer,
                         float2 size, float time, float2 touch, float touchAge,
                         float bulge, float pitch, float scanlines, float stripes, float vignette, float roll) {
    float2 centered = clamp(2.0 * position / size - 1.0, -1.0, 1.0);
    float2 squared = centered * centered;
    float2 source = position + min(bulge, 0.1 * min(size.x, size.y)) * centered * (0.8 * squared.yx + 0.2 * squared);

    // The beam smears along its line, and red and blue land slightly to either side of green.
    float4 middle = float4(layer.sample(keptInView(source, position, size)));
    float4 left = float4(layer.sample(keptInView(source - float2(1.5, 0.0), position, size)));
    float4 right = float4(layer.sample(keptInView(source + float2(1.5, 0.0), position, size)));
    float3 beam = 0.5 * middle.rgb + float3(0.45, 0.25, 0.05) * left.rgb + float3(0.05, 0.25, 0.45) * right.rgb;
    beam = 1.12 * beam + middle.a * float3(0.025, 0.035, 0.04);

    float line = cos(2.0 * M_PI_F * source.y / pitch);
    beam *= 1.0 + scanlines * (0.75 - 0.4 * saturate(luma(beam))) * line;
    beam *= 1.0 + 0.6 * stripes * cos(2.0 * M_PI_F * ((position.x - 0.5) / 3.0 - float3(0.0, 1.0, 2.0) / 3.0));

    // The band has a crisp leading edge and a long wake.
    float wake = fract(source.y / size.y - 0.12 * time + 0.55);
    float band = roll * smoothstep(0.65, 0.97, wake) * (1.0 - smoothstep(0.97, 1.0, wake));
    beam = beam * (1.0 - 0.12 * roll + 0.4 * band) + 0.06 * band * middle.a;

    float2 falloff = 1.0 - squared * (0.25 + 0.45 * squared * squared);
    beam *= mix(1.0, falloff.x * falloff.y, vignette);

    // A window's reflection, high on the glass.
    float sheen = saturate(1.0 - length_squared((centered - float2(-0.5, -0.62)) * float2(1.3, 2.2)));
    beam += 0.07 * sheen * sheen * middle.a;

    float corner = min(bulge, 0.5 * min(size.x, size.y));
    float outside = length(max(abs(source - 0.5 * size) - 0.5 * size + corner, 0.0)) - corner;
    float tube = 1.0 - smoothstep(0.0, 2.5, outside);
    return half4(half3(min(beam, middle.a) * tube), half(middle.a));
}
