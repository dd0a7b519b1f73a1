// Accepted: a scalar length in the file is an exact match, and vectors still find Metal's (Apple's metal_geometric).
#include <metal_stdlib>
using namespace metal;

float length(float x) { return abs(x); }
float cross(float2 a, float2 b) { return a.x * b.y - a.y * b.x; }

[[ stitchable ]] half4 rippleContours(float2 pos, half4 color, float2 touch, float t) {
    float2 d = pos - touch;
    float ring = length(fract(length(d) / 30. - t) - .5);
    float side = cross(d, float2(cos(t), sin(t)));
    float3 n = cross(float3(1, 0, ring), float3(0, 1, ring));
    half lift = smoothstep(.1, 0., ring) * normalize(n).z;
    return side > 0. ? color + lift * color.a * .3h : color;
}
