// Rejected: == on vectors gives a vector of bool, which cannot be the condition of an if (specification 3.1).
#include <metal_stdlib>
using namespace metal;

typedef int3 ivec3;

[[ stitchable ]] half4 chromaKeyGrid(float2 position, half4 color, half4 key) {
    ivec3 have = ivec3(color.rgb * 7.0h + 0.5h);
    ivec3 want = ivec3(key.rgb * 7.0h + 0.5h);
    if (have == want) { // error
        int2 square = int2(position / 10.0);
        half grey = ((square.x ^ square.y) & 1) ? 0.8h : 0.6h;
        return half4(grey, grey, grey, 1.0h);
    }
    return color;
}
