// Rejected: % takes integers only (specification 3.1).
#include <metal_stdlib>
using namespace metal;

#define PITCH 4

[[stitchable]] half4 rollingScanlines(float2 position, half4 color, float time) {
    int column = int(position.x) % 3;
    half3 mask = half3(0.7);
    mask[column] = 1.0;
    float row = floor(position.y + time * 20.0) % PITCH; // error
    if (row < 1.0) mask *= 0.5;
    return half4(color.rgb * mask, color.a);
}
