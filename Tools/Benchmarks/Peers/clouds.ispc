#include "metal.isph"

static inline float hash(int x, int y) {
    uint32 n = (uint32)x * 374761393u + (uint32)y * 668265263u;
    n = n * (n * n * 15731u + 789221u);
    return (float)(int)n * (1.0f / 4294967296.0f) + 0.5f;
}

static inline float valueNoise(float2 p) {
    float2 cell = f2(floor(p.x), floor(p.y));
    float2 f = p - cell;
    float2 u = f * f * (3.0f - 2.0f * f);
    int x = (int)cell.x, y = (int)cell.y;
    float top = mix(hash(x, y), hash(x + 1, y), u.x);
    float bottom = mix(hash(x, y + 1), hash(x + 1, y + 1), u.x);
    return mix(top, bottom, u.y);
}

static inline float fbm(float2 p) {
    float sum = 0.0f;
    uniform float amplitude = 0.5f;
#pragma unroll
    for (uniform int i = 0; i < 5; i++) {
        sum += amplitude * valueNoise(p);
        p = f2(1.6f * p.x - 1.2f * p.y, 1.2f * p.x + 1.6f * p.y) + 7.3f;
        amplitude *= 0.5f;
    }
    return sum;
}

static inline float4 clouds(float2 position, float4 color, uniform float2 size, uniform float time) {
    float2 p = position / size.y * 3.0f;
    float2 warp = f2(fbm(p + 0.1f * time), fbm(p + f2(5.2f, 1.3f) - 0.1f * time));
    float density = smoothstep(0.25f, 0.75f, fbm(p + 2.0f * warp));
    float3 sky = mix(f3(0.15f, 0.35f, 0.7f), f3(1.0f, 0.97f, 0.92f), density);
    float3 rgb = mix(f3(color.x, color.y, color.z), sky * color.w, 0.85f);
    return f4(rgb.x, rgb.y, rgb.z, color.w);
}

DRAW(clouds(position, color, size, time))
