// Accepted: integer vectors take %, shifts and xor, and as_type keeps the size here (specification 2.14, 3.1).
#include <metal_stdlib>
using namespace metal;

typedef uint3 uvec3;
#define uintBitsToFloat(v) as_type<float3>(v)

float3 rand3(uvec3 v) {
    v = v * 747796403u + 12347u;
    v += v.yzx * v.zxy;
    v ^= v >> 13u;
    v *= v.zxy | 1u;
    return uintBitsToFloat((v >> 9u) | 0x3F800000u) - 1.0;
}

[[stitchable]] half4 confettiHash(float2 position, half4 color, float time) {
    uint2 cell = uint2(abs(position) / 12.0) % 256u;
    float3 r = rand3(uvec3(cell, uint(time * 4.0)));
    return r.x > 0.9 ? half4(half3(r.yzx), 1.0h) : color;
}
