#include <metal_stdlib>
using namespace metal;

[[stitchable]] half4 flat(float2 position, half4 color, float red) {
    return half4(red, 0.2, 0, 1);
}
