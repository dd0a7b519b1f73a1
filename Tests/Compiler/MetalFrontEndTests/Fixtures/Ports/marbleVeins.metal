// Accepted: a matrix can be built in the constant address space and multiplied from there (Apple's metal_matrix).
#include <metal_stdlib>
using namespace metal;

constant float2x2 TWIST = float2x2(1.5, 1.1, -1.1, 1.5);
static constant int OCTAVES = 4;
constant const float GAIN[OCTAVES] = { 0.5, 0.25, 0.125, 0.0625 };

float turbulence(float2 p, constant const float *gain) {
    float sum = 0.0;
    for (int i = 0; i < OCTAVES; i++) {
        sum += gain[i] * abs(sin(p.x) * cos(p.y));
        p *= TWIST;
    }
    return sum;
}

[[ stitchable ]] half4 marbleVeins(float2 position, float scale) {
    float2 p = position / scale;
    half vein = sqrt(abs(sin(p.x + 7.0 * turbulence(p, GAIN))));
    return half4(vein, vein, vein * 0.95h, 1.0h);
}
