// Rejected: a float matrix times an int deduces two different element types (Apple's metal_matrix).
#include <metal_stdlib>
using namespace metal;

float wobble(float2 p) { return 0.5 + 0.5 * sin(p.x + 1.7 * cos(p.y)) * sin(p.y + 1.3 * cos(p.x)); }

float fbm(float2 p) {
    float2x2 turn = float2x2(0.87, 0.5, -0.5, 0.87);
    float2x2 next = turn * 2; // error
    float sum = 0, amp = 0.5;
    for (int o = 0; o < 5; o++, amp /= 2) {
        sum += amp * wobble(p);
        p = next * p + 3;
    }
    return sum;
}

[[ stitchable ]] half4 cloudOctaves(float2 position, half4 color, float time) {
    half cover = fbm(position / 70 + float2(time, 0));
    return mix(half4(0.2, 0.45, 0.9, 1), half4(1), cover * cover);
}
