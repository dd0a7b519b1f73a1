// Accepted: a case may declare in braces, and a prototype lets a helper come after its caller (C++14 6.7, 3.1).
#include <metal_stdlib>
using namespace metal;

enum Shape { DISC, DIAMOND, BAR, SHAPE_COUNT };
float outline(float2, int);

[[ stitchable ]] half4 shapeCarousel(float2 position, float2 size, float time) {
    float d = outline((position - size * 0.5) / size.y, int(time) % SHAPE_COUNT);
    half cover = 1.0 - smoothstep(0.0, 0.005, d);
    return cover;
}

float outline(float2 p, int which) {
    switch (which) {
        case DIAMOND: {
            float2 q = abs(p);
            return (q.x + q.y - 0.35) * M_SQRT1_2_F;
        }
        case BAR:
            p.x -= clamp(p.x, -0.15, 0.15);
        default:
            return length(p) - 0.25;
    };
};
