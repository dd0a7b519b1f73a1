// The picture burns away like paper: whole at `progress` 0 and gone at 1.
//
// Noise, tilted so that the fire starts at the bottom left, gives each point the moment at which it burns. Ahead of
// that front the picture browns and then chars. On it runs a line of embers, which flicker and cool from white to the
// `ember` colour. Behind it is clear, but for the embers' glow and a few rising sparks.
#include <metal_stdlib>
#include "../Common.h"
using namespace metal;

/// Specks that rise and wink, at most one to a cell.
static float sparks(float2 position, float time) {
    const float spacing = 13.0;
    float2 air = position + float2(5.0 * sin(0.03 * position.y + time), 36.0 * time);
    float2 cell = floor(air / spacing);
    float3 random = hash3(int2(cell));
    float2 fromSpark = (air - (cell + 0.25 + 0.5 * random.xy) * spacing) * float2(1.0, 0.6);
    return saturate(1.0 - length_squared(fromSpark) / 2.2) * saturate(4.0 * random.z - 2.6);
}

[[stitchable]] half4 dissolve(float2 position, half4 color,
                              float2 size, float time, float2 touch, float touchAge,
                              float progress, float scale, float edge, half4 ember) {
    float2 across = position / size - 0.5;
    float noise = fractalNoise((position - 0.5 * size) / scale, 5) - 0.5;
    float burnsAt = saturate(0.5 + 0.95 * noise + 0.42 * across.x - 0.26 * across.y);

    // In widths of the edge. The front starts and ends far enough out that neither scorch nor glow is left.
    float ahead = (burnsAt - mix(-3.0 * edge, 1.0 + 3.0 * edge, progress)) / edge;
    float unburnt = smoothstep(-0.04, 0.04, ahead);
    float3 scorch = smoothstep(float3(0.2, 0.45, 0.55), float3(1.7, 2.5, 2.9), float3(ahead));
    float4 paper = unburnt * float4(float3(color.rgb) * scorch, color.a);

    float flicker = valueNoise(position / 14.0 + float2(0.7, 2.2) * time);
    float line = saturate(1.0 - abs(ahead - 0.1) / (0.22 + 0.4 * flicker));
    float near = saturate(1.0 - abs(ahead) / 3.0);
    float glow = near * near * near;
    float heat = (0.9 + 1.9 * flicker) * line * line + 0.42 * glow * glow + 2.4 * near * sparks(position, time);

    // Heat past 1 saturates the ember's channels one after another, towards white.
    float3 fire = saturate(heat * (float3(ember.rgb) + 0.07 * heat * float(ember.a))) * float(color.a);
    float cover = max3(fire.r, fire.g, fire.b);
    float alpha = max(paper.a, cover);
    return half4(half3(min(paper.rgb + fire, alpha)), half(alpha));
}
