// The picture lies under moving water, and a web of focused sunlight plays over it.
//
// A few crossing waves give the surface's slope, which shifts the sample by at most `refraction` and bends the web.
// The web is the borders between the cells of wandering points, in two layers. Waves and cells both repeat every
// `tile` points, so the light tiles without a seam.
#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
#include "../Common.h"
using namespace metal;

/// The water's slope in -1...1. `point` is in tiles, and each wave fits a whole number of times into one.
static float2 waterSlope(float2 point, float time) {
    float2 angle = 2.0 * M_PI_F * point;
    float2 swell = sin(float2(2.0 * angle.x + 3.0 * angle.y + 0.9 * time, 3.0 * angle.x - 2.0 * angle.y - 0.7 * time));
    float2 chop = sin(float2(3.0 * angle.x - 7.0 * angle.y + 1.6 * time, 8.0 * angle.x + 3.0 * angle.y + 1.3 * time)
                      + 1.3 * swell.yx);
    return 0.68 * swell + 0.32 * chop;
}

/// Roughly the distance to the web, in cells, with the cells' corners rounded. `cells`, a power of two, fill a tile.
static float distanceToWeb(float2 point, int cells, float turn) {
    float2 grid = point * float(cells);
    float2 corner = floor(grid);
    float3 nearest = float3(9.0);
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            float3 random = hash3(((int2(corner) + int2(x, y)) & (cells - 1)) + cells) - 0.5;
            // Alternate rows lean apart, as bricks do, or the web would be a square net.
            float2 home = float2(0.25 + 0.5 * float((int(corner.y) + y) & 1), 0.5);
            float2 wander = float2(0.42, 0.7) * (random.xy * cos(turn) + random.zx * sin(turn));
            float squared = length_squared(corner + float2(x, y) + home + wander - grid);
            nearest = min(nearest, max(float3(0.0, nearest.xy), squared));
        }
    }
    float2 gaps = sqrt(nearest.yz) - sqrt(nearest.x);
    return gaps.x * gaps.y / (gaps.x + gaps.y + 0.001) * (0.45 + 1.3 * min(gaps.y, 0.6));
}

[[stitchable]] half4 caustics(float2 position, SwiftUI::Layer layer,
                              float2 size, float time, float2 touch, float touchAge,
                              float intensity, float tile, float refraction, float speed, float depth) {
    float2 point = position / tile;
    float clock = speed * time;
    float2 slope = waterSlope(point, clock);
    half4 color = layer.sample(keptInView(position + refraction * slope, position, size));

    // Blue spreads furthest, which gives each thread a white core and a cool fringe.
    float width = 0.07 + 0.03 * (slope.x - slope.y);
    float3 coarse = width / (width + distanceToWeb(point + 0.02 * slope, 4, 0.6 * clock) * float3(1.5, 1.0, 0.85));
    float fine = 0.06 / (0.06 + distanceToWeb(point + 0.014 * slope.yx + 0.3, 8, -0.8 * clock));
    float3 light = intensity * (coarse * coarse * (0.75 + 0.4 * fine) + fine * fine * float3(0.14, 0.26, 0.3));

    // Water absorbs red first and scatters some blue-green back. Sunlight brightens the bed, and the water too.
    float3 bed = float3(color.rgb) * (1.0 - depth * float3(0.42, 0.2, 0.08)) * (0.88 + 1.1 * light);
    half4 lit = half4(half3(min(bed, float3(color.a))), color.a);
    return screen(lit, depth * float3(0.0, 0.13, 0.2) + 0.55 * light);
}
