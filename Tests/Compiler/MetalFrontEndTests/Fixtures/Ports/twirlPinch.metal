// Rejected: sincos takes its cosine by reference, and a vector's element cannot bind to one (Apple's metal_math).
#include <metal_stdlib>
using namespace metal;

[[ stitchable ]] float2 twirlPinch(float2 position, float2 centre, float radius, float turns)
{
    float2 d = position - centre;
    float falloff = saturate(1.0f - length(d) / radius);
    float2 cs = 0.0f;
    cs.y = sincos(turns * falloff * falloff * 2.0f * M_PI_F, cs.x); // error
    return centre + float2(d.x * cs.x - d.y * cs.y, d.x * cs.y + d.y * cs.x);
}
