// Accepted: braces make a struct, and an int literal that fits is not narrowed (C++14 8.5.1, 8.5.4).
#include <metal_stdlib>
using namespace metal;

struct Hit {
    float dist, id;
    Hit nearer(Hit other) const { return dist < other.dist ? Hit{dist, id} : other; }
};

Hit ball(float3 p, int id, float radius = 0.5) { return { length(p) - radius, float(id) }; }

[[ stitchable ]] half4 twoBallMarch(float2 position, half4 color, float2 size, float time) {
    float3 ro = {0, 0, -3}, rd = normalize(float3((position - size / 2) / size.y, 1));
    Hit h = {9, 0};
    for (int n = 0; n < 30 && ro.z < 4; n++) {
        h = ball(ro - float3(sin(time), 0, 0), 1).nearer(ball(ro + float3(0, cos(time), 0), 2, 0.3));
        ro += rd * h.dist;
    }
    return h.dist < 0.01 ? half4(h.id / 2, 0.4, 1 - h.id / 2, 1) : color;
}
