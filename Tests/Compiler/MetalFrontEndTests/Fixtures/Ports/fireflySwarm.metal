// Rejected: cos of an int is ambiguous between half and float (Apple's metal_math).
#include <metal_stdlib>
using namespace metal;

#define N 12
#define FOR(i, n) for (int i = 0; i < n; i++)

[[stitchable]] half4 fireflySwarm(float2 xy, half4 base, float2 wh, float t) {
    float2 uv = xy / wh - .5;
    float lit = 0.;
    FOR(j, N) {
        float x = .4 * sin(j * 1.7 + t * .5);
        float y = .4 * cos(j * 5) * sin(t * .3 + j); // error
        lit += 2e-4 / (length_squared(uv - float2(x, y)) + 1e-4);
    }
    return base + half4(lit, lit * .9, lit * .2, 0);
}
