// Curtains of northern lights and twinkling stars, screen-blended onto the content.
//
// A curtain hangs from a wavy hem. It is brightest just above the hem and fades upward, from green through teal to
// violet, in rays whose brightness and height are noise along the hem. The rays lean towards a point far overhead.
// Light cannot show on white, so `night` first dims the content towards a deep blue.
#include <metal_stdlib>
#include "../Common.h"
using namespace metal;

/// The light of one curtain, whose hem is about `hem` down the sky. `sky` is in heights of the view.
static float3 curtain(float2 sky, float hem, float slope, float drift, float height, int seed) {
    float phase = 2.4 * float(seed);
    float sway = sin(3.1 * sky.x + 0.5 * drift + phase);
    float fold = 8.3 * sky.x + 1.7 * sway - 0.7 * drift + 2.0 * phase;
    float above = hem + slope * sky.x + 0.065 * sway + 0.024 * sin(fold) - sky.y;

    // Rays crowd together and add up where a fold turns the curtain edge-on.
    float edgeOn = cos(fold);
    float along = sky.x + 0.07 * edgeOn;
    float broad = valueNoise(17.0 * along + 0.6 * drift, seed);
    float fine = valueNoise(75.0 * along - 1.3 * drift, seed + 8);
    float patch = smoothstep(0.1, 0.8, valueNoise(2.3 * sky.x - 0.2 * drift + phase, seed + 16));

    float rise = max(above, 0.0) / (height * (0.55 + 0.5 * broad + 0.16 * fine));
    float rays = mix(1.0, 0.35 + 0.7 * broad + 0.45 * fine, saturate(0.55 + 2.0 * rise));
    float sheet = smoothstep(-0.014, 0.022, above + 0.012 * (broad - 0.5)) * rays;
    float fade = exp(-1.7 * rise);
    float3 color = float3(0.16, 1.25, 0.42) * fade * fade * fade
                 + float3(0.0, 0.9, 1.0) * fade * fade * (1.0 - fade)
                 + float3(0.85, 0.08, 1.15) * fade * (1.0 - fade) * (1.0 - fade);
    float3 haze = float3(0.01, 0.13, 0.08) / (1.0 + 130.0 * above * above);
    return (color * sheet * (1.0 + 0.25 * edgeOn) + haze) * (0.22 + 0.78 * patch);
}

/// At most one star to a cell, most of them faint.
static float starlight(float2 position, float time) {
    const float spacing = 22.0;
    float2 cell = floor(position / spacing);
    float3 random = hash3(int2(cell));
    float2 fromStar = position - (cell + 0.15 + 0.7 * random.xy) * spacing;
    float magnitude = random.z * random.z * random.z * random.z;
    float disc = saturate(1.0 - length_squared(fromStar) / (1.2 + 2.2 * magnitude));
    return magnitude * disc * disc * (0.75 + 0.25 * sin(time * (1.5 + 2.0 * random.x) + 40.0 * random.y));
}

[[stitchable]] half4 aurora(float2 position, half4 color,
                            float2 size, float time, float2 touch, float touchAge,
                            float intensity, float height, float speed, float stars, float night) {
    float down = saturate(position.y / size.y);
    float2 sky = float2((position.x - 0.5 * size.x) / (size.y * (0.8 + 0.55 * down)), down);
    float drift = speed * time;
    float3 light = 1.35 * curtain(sky, 0.25, 0.12, drift, height, 1)
                 + 0.7 * curtain(1.5 * sky, 0.42, -0.1, drift, height, 2);

    // Night spares what is nearly white, so that text and lamps still shine.
    float brightness = luma(float3(color.rgb)) / max(float(color.a), 0.004);
    float darkness = night * (1.0 - 0.45 * down) * (1.0 - 0.7 * smoothstep(0.6, 1.0, brightness));
    float3 dusk = mix(float3(1.0), float3(0.0, 0.14, 0.42), darkness);
    half4 content = screen(half4(half3(float3(color.rgb) * dusk), color.a), night * float3(0.0, 0.015, 0.035));
    float twinkle = 1.5 * stars * starlight(position, time) * (1.0 - smoothstep(0.12, 0.42, down));
    return screen(screen(content, 1.0 - exp(-1.5 * intensity * light)), twinkle * float3(0.9, 0.95, 1.0));
}
