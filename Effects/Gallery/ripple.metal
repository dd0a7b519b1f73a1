// A wave spreads from the tap and dies away, and its crests catch the light.
//
// The wave front is a circle that grows at `speed`. Behind it trails a sine, which fades with distance from the front
// and with time. Each pixel samples the layer along its radius by the wave's height, never further than `amplitude`.
// Crests are lightened and troughs darkened, most where they face a light at the top left.
#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
#include "../Common.h"
using namespace metal;

[[stitchable]] half4 ripple(float2 position, SwiftUI::Layer layer,
                            float2 size, float time, float2 touch, float touchAge,
                            float amplitude, float wavelength, float speed, float decay, float shine) {
    float2 fromTap = position - touch;
    float radius = length(fromTap);
    float wavesPassed = (speed * touchAge - radius) / wavelength;
    if (wavesPassed <= 0.0) {
        return layer.sample(position);
    }

    // The front eases in over half a wave, or it would show as a crease.
    float envelope = smoothstep(0.0, 0.5, wavesPassed) * exp(-0.3 * wavesPassed - decay * touchAge);
    float wave = sin(2.0 * M_PI_F * wavesPassed);

    // Shorter than a unit vector near the tap, where a direction has no meaning.
    float2 outward = fromTap / max(radius, 0.5 * wavelength);
    half4 color = layer.sample(position + amplitude * envelope * wave * outward);

    // Light follows the wave's steepness, so still water has none.
    float steepness = 2.0 * M_PI_F * amplitude * envelope / wavelength;
    float facing = 0.7 + 0.3 * dot(outward, float2(-0.6, -0.8));
    float light = shine * saturate(2.0 * steepness) * facing;
    float crest = saturate(wave), trough = saturate(-wave);
    float glint = crest * crest * crest * crest;
    return lighten(darken(color, 0.45 * light * trough), light * (0.2 * crest + 0.55 * glint * glint));
}
