// Paper lanterns drift up through mist in front of the picture, which wavers in their heat.
//
// Tools/bench times this from source to picture. It has the length and the mix of a typical published shader:
// hashes, noise, a matrix, a struct, nested loops, a branch and a few samples of the layer.
#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
using namespace metal;

constant float mistiness = 0.25;
constant half3 flameColor = half3(1.0, 0.85, 0.5);
constant half3 paperColor = half3(0.95, 0.4, 0.15);

struct Lantern {
    float2 center;
    float radius;
    float flicker;
};

static float hash(float2 p) {
    float3 q = fract(p.xyx * float3(0.137, 0.173, 0.119));
    q += dot(q, q.yzx + 27.71);
    return fract((q.x + q.y) * q.z);
}

static float valueNoise(float2 p) {
    float2 cell = floor(p);
    float2 blend = smoothstep(0.0, 1.0, p - cell);
    float top = mix(hash(cell), hash(cell + float2(1.0, 0.0)), blend.x);
    float bottom = mix(hash(cell + float2(0.0, 1.0)), hash(cell + 1.0), blend.x);
    return mix(top, bottom, blend.y);
}

static float mistAt(float2 p) {
    const float2x2 turn = float2x2(float2(1.6, 1.2), float2(-1.2, 1.6));
    float sum = 0.0, weight = 0.5;
    for (int octave = 0; octave < 4; octave++) {
        sum += weight * valueNoise(p);
        p = turn * p + 3.7;
        weight *= 0.5;
    }
    return sum;
}

static Lantern lanternIn(float2 cell, float time) {
    float seed = hash(cell);
    Lantern lantern;
    lantern.center = cell + 0.5 + 0.2 * float2(sin(time + 40.0 * seed), cos(0.7 * time + 17.0 * seed));
    lantern.radius = mix(0.06, 0.14, hash(cell + 11.0));
    lantern.flicker = 0.85 + 0.15 * sin(9.0 * time + 60.0 * seed);
    return lantern;
}

static half3 lightFrom(Lantern lantern, float2 p) {
    float2 offset = (p - lantern.center) / lantern.radius;
    float reach = length(offset * float2(1.0, 0.75));
    half body = half(1.0 - smoothstep(0.9, 1.0, reach));
    half flame = half(pow(saturate(0.5 + 0.5 * offset.y), 2.0));
    half halo = half(0.35 * exp(-1.5 * reach));
    return (mix(paperColor, flameColor, flame) * body + paperColor * halo) * half(lantern.flicker);
}

[[stitchable]] half4 lanterns(float2 position, SwiftUI::Layer layer, float2 size, float time) {
    float2 uv = position / size.y;
    float mist = mistAt(3.0 * uv + float2(0.1 * time, 0.0));
    float2 waver = 4.0 * float2(mist - 0.5, sin(40.0 * uv.y + 3.0 * time) * mist);
    half4 color = layer.sample(position + waver);
    color.r = layer.sample(position + 1.3 * waver).r;
    color.b = layer.sample(position + 0.7 * waver).b;
    color.rgb = mix(color.rgb, half3(0.8, 0.75, 0.9) * color.a, half(mistiness * mist));

    for (int depth = 0; depth < 3; depth++) {
        float2 p = uv * (3.0 + 2.0 * float(depth)) + float2(7.0 * float(depth), 0.3 * time);
        float2 cell = floor(p);
        if (hash(cell + 5.0) > 0.4) {
            continue;
        }
        color.rgb += lightFrom(lanternIn(cell, time), p) * color.a / half(1 + depth);
    }
    return half4(min(color.rgb, half3(color.a)), color.a);
}
