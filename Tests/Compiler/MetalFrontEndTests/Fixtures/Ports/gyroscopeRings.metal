// Rejected: a matrix has *= for a scalar only, not for another matrix (Apple's metal_matrix).
#include <metal_stdlib>
using namespace metal;

typedef float3 vec3;
typedef float3x3 mat3;

static mat3 pitch(float a) { float c = cos(a), s = sin(a); return mat3(1, 0, 0, 0, c, s, 0, -s, c); }
static mat3 yaw(float a)   { float c = cos(a), s = sin(a); return mat3(c, 0, -s, 0, 1, 0, s, 0, c); }

[[stitchable]]
half4 gyroscopeRings(float2 position, float2 size, float time)
{
    vec3 p = vec3((2.0 * position - size) / size.y, 0.3);
    mat3 frame = pitch(time);
    float glow = 0.0;
    for (int ring = 1; ring <= 3; ++ring)
    {
        frame *= yaw(time * 0.3 * ring); // error
        vec3 q = frame * p;
        glow += 0.01 / length(float2(length(q.xy) - 0.25 * ring, q.z));
    }
    return half4(glow, glow * 0.7, glow * 0.3, 1.0);
}
