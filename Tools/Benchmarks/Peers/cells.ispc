#include "metal.isph"

static inline float2 hash(float2 cell) {
    uint32 n = (uint32)(int)cell.x * 374761393u + (uint32)(int)cell.y * 668265263u;
    n = (n ^ (n >> 13)) * 1274126177u;
    return f2((int)(n & 65535u), (int)(n >> 16)) * (1.0f / 65536.0f);
}

static inline float4 cells(float2 position, float4 color, uniform float2 size, uniform float time) {
    float2 p = position / size.y * 24.0f;
    float2 cell = f2(floor(p.x), floor(p.y));
    float2 f = p - cell;
    float nearest = 8.0f, tint = 0.0f;
#pragma unroll
    for (uniform int y = -1; y <= 1; y++) {
#pragma unroll
        for (uniform int x = -1; x <= 1; x++) {
            float2 random = hash(cell + f2(x, y));
            float2 d = f2(x, y) + 0.5f + 0.4f * f2(sin(time + 6.2831f * random.x), sin(time + 6.2831f * random.y)) - f;
            float squared = dot(d, d);
            tint = select(squared < nearest, random.x, tint);
            nearest = min(squared, nearest);
        }
    }
    float shade = (0.6f + 0.4f * tint) * (1.0f - 0.5f * sqrt(nearest));
    return f4(color.x * shade, color.y * shade, color.z * shade, color.w);
}

DRAW(cells(position, color, size, time))
