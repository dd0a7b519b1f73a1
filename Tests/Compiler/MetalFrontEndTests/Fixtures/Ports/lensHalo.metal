// Accepted: with no using directive, a file may have its own saturate, step and bias (C++14 3.4.1).
#include <metal_stdlib>

constant float bias = 0.015;

float saturate(float x) { return metal::clamp(x, 0.0f, 1.0f); }
float step(float edge, float x) { return saturate((x - edge) * 200.0f); }

[[stitchable]] half4 lensHalo(float2 position, half4 color, float2 size, float2 light) {
    float2 p = (position - light) / size.y;
    metal::float2x2 squash(1.0f, 0.0f, 0.0f, 1.4f);
    float r = metal::length(squash * p);
    float halo = saturate(bias / (metal::abs(r - 0.3f) + bias)) * step(0.1f, r);
    return color + half4(0.4h, 0.3h, 0.6h, 0.0h) * half(halo);
}
