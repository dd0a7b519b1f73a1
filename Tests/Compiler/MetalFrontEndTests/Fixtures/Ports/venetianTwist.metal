// Accepted: sincos and modf write to whole variables, and their results may go to elements (Apple's metal_math).
#include <metal_stdlib>
using namespace metal;

static void swing(thread float2 &p, float angle) {
    float2 cs;
    float c;
    cs.y = sincos(angle, c);
    cs.x = c;
    p = float2(dot(p, cs * float2(1, -1)), dot(p, cs.yx));
}

[[ stitchable ]] float2 venetianTwist(float2 position, float slat, float time)
{
    float2 index;
    float2 within = modf(position / slat, index) - 0.5f;
    swing(within, 0.3f * sin(time + index.y));
    return (index + within + 0.5f) * slat;
}
