// Rejected: as_type cannot change the size, and half2 is 4 bytes where uint2 is 8 (specification 2.14).
#include <metal_stdlib>
using namespace metal;

#define floatBitsToUint(v) as_type<uint2>(v)

uint scramble(half2 p) {
    uint2 q = floatBitsToUint(p); // error
    uint h = q.x * 0x9E3779B1u ^ q.y * 0x7FEB352Fu;
    h ^= h >> 15;
    return h * 0x2C1B3C6Du;
}

[[ stitchable ]] half4 integerStatic(float2 position, half4 color, float time) {
    uint h = scramble(half2(position + fract(time) * 90.0));
    half snow = float(h >> 8) / 16777216.0;
    return half4(half3(snow), 1.0h) * color.a;
}
