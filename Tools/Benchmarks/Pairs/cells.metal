// Colour effect: drifting Voronoi cells, 24 to the view's height, each tinted by its site (9 sites a pixel).
#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
using namespace metal;

// An integer hash, so that every engine draws the same picture.
static float2 hash(float2 cell) {
    uint n = uint(int(cell.x)) * 374761393u + uint(int(cell.y)) * 668265263u;
    n = (n ^ (n >> 13)) * 1274126177u;
    return float2(int(n & 65535u), int(n >> 16)) * (1.0 / 65536.0);
}

[[stitchable]] half4 cells(float2 position, half4 color, float2 size, float time, float2 touch, float touchAge) {
    float2 p = position / size.y * 24.0;
    float2 cell = floor(p), f = p - cell;
    float nearest = 8.0, tint = 0.0;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            float2 random = hash(cell + float2(x, y));
            float2 d = float2(x, y) + 0.5 + 0.4 * sin(time + 6.2831 * random) - f;
            float squared = dot(d, d);
            if (squared < nearest) {
                nearest = squared;
                tint = random.x;
            }
        }
    }
    return half4(color.rgb * half((0.6 + 0.4 * tint) * (1.0 - 0.5 * sqrt(nearest))), color.a);
}
