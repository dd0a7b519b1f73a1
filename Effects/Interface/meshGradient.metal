// A fill of colours that melt into each other and slowly flow.
//
// The `colors` stand on a grid, row by row, with `columns` to a row. Each pixel takes their mean, weighted by nearness,
// at a place that two layers of waves have moved. They are mixed as light, which keeps the blends from going muddy.
#include <metal_stdlib>
#include "../Common.h"
using namespace metal;

[[stitchable]] half4 meshGradient(float2 position, float2 size, float time,
                                  device const half4 *colors, int count, float columns, float flow, float speed) {
    int across = clamp(int(columns), 1, max(count, 1));
    float2 cells = float2(across, (count + across - 1) / across);

    float phase = 0.35 * speed * time;
    float2 point = position / size;
    point += 0.2 * flow * sin(float2(3.1, 3.7) * point.yx + float2(1.0, -0.83) * phase + float2(0.6, 2.1));
    point += 0.1 * flow * sin(float2(6.3, 5.2) * point.yx + float2(-1.31, 1.17) * phase + float2(4.0, 0.9));
    // Far outside the grid every weight would round to zero.
    point = clamp(point * cells - 0.5, -2.0, cells + 1.0);

    float4 sum = float4(0.0);
    float total = 1e-20;
    float2 cell = float2(0.0);
    for (int index = 0; index < count; index++) {
        float weight = exp2(-3.6 * length_squared(point - cell));
        cell = cell.x + 1.0 < cells.x ? cell + float2(1.0, 0.0) : float2(0.0, cell.y + 1.0);
        float4 color = float4(colors[index]);
        sum += weight * color * color;
        total += weight;
    }
    float4 color = sqrt(sum / total);

    // Noise of one code value hides the bands that a slow gradient has in eight bits.
    float dither = (hash(int2(3.0 * position)) - 0.5) / 255.0;
    return half4(half3(clamp(color.rgb + dither, 0.0, color.a)), half(color.a));
}
