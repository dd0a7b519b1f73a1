// What the bundled effects share.
//
// After the arguments that SwiftUI supplies, and before its own params, an effect takes these or some of them:
//
//     float2 size       the view's width and height, in points
//     float  time       seconds on the playback clock; may be negative
//     float2 touch      the latest touch, in points from the top left
//     float  touchAge   seconds since that touch; negative until the first, and drag effects then drift by themselves
//
// With all four, a call in SwiftUI starts like this:
//
//     ShaderLibrary.ripple(.float2(size), .float(time), .float2(touch), .float(touchAge), ...)
//
// Lengths are points. Colours are premultiplied, gamma-encoded sRGB. Defaults and ranges are in catalog.json.
#pragma once

#include <metal_stdlib>
using namespace metal;

/// Moves a colour towards white by `amount`, 0...1. Premultiplied white is the alpha, so clear pixels stay clear.
static inline half4 lighten(half4 color, float amount) {
    return half4(mix(color.rgb, half3(color.a), half(amount)), color.a);
}

/// Moves a colour towards black by `amount`, 0...1, and keeps its alpha.
static inline half4 darken(half4 color, float amount) {
    return half4(color.rgb * half(1.0 - amount), color.a);
}

/// Lays one colour over another.
static inline half4 over(half4 top, half4 bottom) {
    return top + (1.0h - top.a) * bottom;
}

static inline float luma(float3 color) {
    return dot(color, float3(0.2126, 0.7152, 0.0722));
}

/// Turns a point about the origin: clockwise on screen, where y points down.
static inline float2 rotated(float2 point, float radians) {
    float c = cos(radians), s = sin(radians);
    return float2(c * point.x - s * point.y, s * point.x + c * point.y);
}

/// One of `count` points that fill the square from -1 to 1 evenly. No two share a row or a column, so a blur over them
/// has no steps along level and upright edges, which most of an interface's are.
static inline float2 latticePoint(int index, int count) {
    return 2.0 * float2((float(index) + 0.5) / float(count), fract(0.61803399 * float(index) + 0.5)) - 1.0;
}

/// The view's length in a direction. At 0 degrees that points right, and at 90 down.
static inline float extentAlong(float degrees, float2 size) {
    return dot(abs(rotated(float2(1.0, 0.0), degrees * M_PI_F / 180.0)), size);
}

/// How far a point is through the view in that direction: 0 at the first corner, and 1 at the last.
static inline float shareAlong(float degrees, float2 position, float2 size) {
    return 0.5 + rotated(position - 0.5 * size, -degrees * M_PI_F / 180.0).x / extentAlong(degrees, size);
}

// Hashes use integers alone, so a pattern is the same on every chip. `fract(sin(x) * 43758.5)` is not.

/// 32 random bits for a cell of a grid.
static inline uint hashBits(int2 cell) {
    uint bits = uint(cell.x) * 0x9E3779B1u + uint(cell.y) * 0x7A3C5D27u + 0x51ED270Bu;
    bits = (bits ^ (bits >> 15)) * 0x6C8E9CF5u;
    return (bits ^ (bits >> 13)) * 0xB5297A4Du;
}

/// A random number in 0..<1 for a cell.
static inline float hash(int2 cell) {
    return float(int(hashBits(cell) >> 8)) * (1.0 / 16777216.0);
}

/// Three random numbers in 0..<1 for a cell, of ten bits each.
static inline float3 hash3(int2 cell) {
    uint bits = hashBits(cell);
    return float3(int3(uint3(bits >> 22, (bits >> 12) & 1023u, (bits >> 2) & 1023u))) * (1.0 / 1024.0);
}

/// Smooth noise in 0...1 along a line, with features one unit wide. Each `seed` gives another line.
static inline float valueNoise(float x, int seed) {
    float start = floor(x);
    return mix(hash(int2(int(start), seed)), hash(int2(int(start) + 1, seed)), smoothstep(0.0, 1.0, x - start));
}

/// Smooth noise in 0...1 over the plane, with features one unit wide.
static inline float valueNoise(float2 point) {
    float2 corner = floor(point);
    float2 blend = smoothstep(0.0, 1.0, point - corner);
    int2 cell = int2(corner);
    return mix(mix(hash(cell), hash(cell + int2(1, 0)), blend.x),
               mix(hash(cell + int2(0, 1)), hash(cell + int2(1, 1)), blend.x), blend.y);
}

/// Noise in 0...1, mostly near 0.5. Each octave is twice as fine as the last, and turned, so that no grid shows.
static inline float fractalNoise(float2 point, int octaves) {
    float sum = 0.0, total = 0.0, weight = 1.0;
    for (int octave = 0; octave < octaves; octave++) {
        point = float2(0.8 * point.x - 0.6 * point.y, 0.6 * point.x + 0.8 * point.y);
        sum += weight * valueNoise(point);
        total += weight;
        weight *= 0.5;
        point = 2.0 * point + 5.3;
    }
    return sum / total;
}

/// Shines `light`, 0...1, on a colour by the screen blend. Clear pixels stay clear.
static inline half4 screen(half4 color, float3 light) {
    return half4(half3(mix(float3(color.rgb), float3(color.a), saturate(light))), color.a);
}

/// Stops a sample at the view's edge, where it would find clear. It only ever brings `source` nearer to `position`.
static inline float2 keptInView(float2 source, float2 position, float2 size) {
    return clamp(source, min(position, 0.5), max(position, size - 0.5));
}

/// Where a drag effect is centred: under the finger, or wandering about the view until the first touch.
static inline float2 dragPoint(float2 size, float time, float2 touch, float touchAge) {
    return touchAge < 0.0 ? size * (0.5 + float2(0.3, 0.24) * sin(time * float2(0.53, 0.81))) : touch;
}
