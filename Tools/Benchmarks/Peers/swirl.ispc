#include "metal.isph"

static inline float2 swirl(float2 position, uniform float2 size, uniform float time) {
    uniform float2 touch = size * 0.5f;
    uniform float touchAge = time;
    float2 d = position - touch;
    float r = length(d) / size.y;
    float angle = 3.0f * exp(-4.0f * r * r - 0.2f * touchAge) + 0.05f * sin(30.0f * r - 4.0f * time);
    float s, c;
    sincos(angle, &s, &c);
    return touch + f2(c * d.x - s * d.y, s * d.x + c * d.y);
}

DRAW(sample(layer, w, h, swirl(position, size, time)))
