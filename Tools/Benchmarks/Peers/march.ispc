#include "metal.isph"

static inline float scene(float3 p, uniform float bob) {
    float3 q = f3(fract(p.x * 0.5f) * 2.0f - 1.0f, p.y - bob, fract(p.z * 0.5f) * 2.0f - 1.0f);
    float ball = length(q) - 0.45f;
    float ground = p.y + 0.6f;
    float h = max(0.4f - abs(ball - ground), 0.0f);
    return min(ball, ground) - h * h * 0.625f;
}

static inline float4 march(float2 position, float4 color, uniform float2 size, uniform float time) {
    float2 uv = (position - 0.5f * size) / size.y;
    float3 origin = f3(0.3f, 1.3f, time);
    float3 ray = normalize(f3(uv.x, -uv.y - 0.3f, 1.0f));
    uniform float bob = 0.1f * sin(time);
    float t = 0.0f;
    for (uniform int i = 0; i < 48; i++) {
        float d = scene(origin + ray * t, bob);
        if (or(d < 0.002f, t > 20.0f)) break;
        t += d;
    }
    float4 result = color;
    if (t < 20.0f) {
        float3 p = origin + ray * t;
        float d = scene(p, bob);
        float3 n = normalize(f3(scene(p + f3(0.01f, 0.0f, 0.0f), bob) - d,
                                scene(p + f3(0.0f, 0.01f, 0.0f), bob) - d,
                                scene(p + f3(0.0f, 0.0f, 0.01f), bob) - d));
        float light = 0.15f + 0.85f * max(dot(n, f3(0.48f, 0.8f, -0.36f)), 0.0f);
        float fog = smoothstep(4.0f, 20.0f, t);
        result = mix(f4(0.95f * light, 0.6f * light, 0.35f * light, 1.0f), color, fog);
    }
    return result;
}

DRAW(march(position, color, size, time))
