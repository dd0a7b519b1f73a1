// Rejected: components are named xyzw or rgba, and there is no stpq set (specification 2.2.1).
#include <metal_stdlib>
using namespace metal;

typedef float2 vec2;
typedef float4 vec4;

[[ stitchable ]] float2 heatShimmer(vec2 position, vec2 u_resolution, float u_time) {
    vec4 fragCoord = vec4(position, 0.0, 1.0);
    vec2 st = fragCoord.st / u_resolution; // error
    float rise = st.y * st.y;
    st.x += 0.006 * rise * sin(st.y * 70.0 + u_time * 6.0);
    return st * u_resolution;
}
