// Rejected: a struct with no constructor cannot be made with parentheses (C++14 5.2.3).
#include <metal_stdlib>
using namespace metal;

struct Beam {
    float3 from;
    float3 along;
};

float hitBall(Beam b, float radius) {
    float m = dot(b.from, b.along);
    float disc = m * m - dot(b.from, b.from) + radius * radius;
    return disc < 0.0 ? -1.0 : -m - sqrt(disc);
}

[[ stitchable ]] half4 sphereCaster(float2 position, half4 color, float2 size) {
    float2 uv = (position - 0.5 * size) / size.y;
    Beam b = Beam(float3(0, 0, -3), normalize(float3(uv, 1))); // error
    float t = hitBall(b, 1.0);
    if (t < 0.0) return color;
    return half4(half3(0.5 + 0.5 * (b.from + t * b.along)), 1.0);
}
