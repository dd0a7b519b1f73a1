// Rejected: Metal has fmod but no mod (Apple's metal_math).
#include <metal_stdlib>
using namespace metal;

#define vec2 float2
#define vec3 float3
#define CELL 28.0

[[stitchable]] half4 polkaDrift(vec2 position, float time) {
    vec2 p = position + vec2(12.0, 5.0) * time;
    p.x += 0.5 * CELL * fmod(floor(p.y / CELL), 2.0);
    vec2 local = mod(p, CELL) - 0.5 * CELL; // error
    float spot = 1.0 - smoothstep(7.0, 8.0, length(local));
    vec3 col = mix(vec3(0.98, 0.9, 0.8), vec3(0.85, 0.2, 0.3), spot);
    return half4(half3(col), 1.0h);
}
