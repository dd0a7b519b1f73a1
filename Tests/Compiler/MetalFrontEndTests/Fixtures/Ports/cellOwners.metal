// Rejected: braces do not narrow an int variable to a float member (C++14 8.5.4).
#include <metal_stdlib>
using namespace metal;

struct Site { float dist; float id; };

float2 seedPoint(float n) { return fract(sin(n + float2(1.3, 7.9)) * 3517.41); }

[[ stitchable ]] half4 cellOwners(float2 position, float2 size) {
    float2 uv = position / size;
    Site best = { 9, 0 };
    for (int i = 0; i < 24; i++) {
        float d = distance(uv, seedPoint(i));
        Site here = { d, i }; // error
        if (here.dist < best.dist) best = here;
    }
    return half4(half2(seedPoint(best.id + 50.0)), 1.0 - best.dist * 3.0, 1.0);
}
