// Accepted: the file's own mod and two-argument atan collide with nothing in the library (Apple's metal_math).
#include <metal_stdlib>
using namespace metal;

template <typename A, typename B>
inline A mod(A x, B y) { return x - y * floor(x / y); }
inline float atan(float y, float x) { return atan2(y, x); }
#define radians(d) ((d) * M_PI_F / 180.)
#define inversesqrt rsqrt

[[stitchable]] half4 pinwheelStripes(float2 position, float2 size, float time) {
    float2 p = position - size / 2 + 0.25;
    float a = atan(p.y, p.x) + atan(length(p) * 0.02) - time;
    float blade = step(mod(a, radians(40.)), radians(20.));
    float2 grid = mod(p, 16.0);
    float fade = inversesqrt(1.0 + dot(p, p) * 1e-4);
    return half4(blade * fade, grid.x / 40.0, 1.0 - blade, 1.0);
}
