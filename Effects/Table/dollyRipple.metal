// A ripple runs out across the layout from where the dolly, which marks the winning number, is set down.
//
// The wave reaches a point distance / `speed` seconds after the touch. The point then swings along its radius in a
// sine of `frequency` radians a second, damped by `decay`, and never further than `amplitude`. Crests add light.
// Whatever the params, it has faded out two seconds after the touch, and can be switched off without a jump.
#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
#include "Light.h"
using namespace metal;

constant float crestLight = 0.18;
constant float lifetime = 2.0;

[[stitchable]] half4 dollyRipple(float2 position, SwiftUI::Layer layer,
                                 float2 size, float time, float2 touch, float touchAge,
                                 float amplitude, float frequency, float decay, float speed) {
    float2 fromDolly = position - touch;
    float radius = length(fromDolly);
    float sinceArrival = touchAge - radius / max(speed, 1.0);
    if (sinceArrival <= 0.0 || touchAge >= lifetime) {
        return layer.sample(position);
    }

    // The front eases in, or it would show as a crease.
    float phase = frequency * sinceArrival;
    float fade = smoothstep(0.0, 1.2, phase) * (1.0 - smoothstep(0.6 * lifetime, lifetime, touchAge));
    float wave = sin(phase) * exp(-decay * sinceArrival) * fade;

    // Shorter than a unit vector near the origin, where a direction has no meaning.
    float2 outward = fromDolly / max(radius, 2.0 * amplitude + 1.0);
    half4 color = layer.sample(position + amplitude * wave * outward);

    // A wave with no height catches no light. Troughs lose half of what crests gain.
    float light = crestLight * saturate(0.5 * amplitude) * max(wave, 0.5 * wave);
    return addLight(float4(color), float3(light));
}
