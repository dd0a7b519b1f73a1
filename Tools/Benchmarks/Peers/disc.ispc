#include "metal.isph"

static inline float4 disc(float2 position, const uniform uint32 layer[], uniform int w, uniform int h, uniform float time) {
    uniform float radius = 12.0f + 4.0f * sin(time);
    float4 sum = 0.0f;
#pragma unroll
    for (uniform int i = 0; i < 32; i++) {
        uniform float angle = (uniform float)i * 2.39996323f;
        uniform float r = radius * sqrt(((uniform float)i + 0.5f) / 32.0f);
        sum += sample(layer, w, h, position + r * f2(cos(angle), sin(angle)));
    }
    return sum / 32.0f;
}

DRAW(disc(position, layer, w, h, time))
