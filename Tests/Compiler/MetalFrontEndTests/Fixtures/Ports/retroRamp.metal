// Rejected: an array in the constant address space cannot be passed as a thread pointer (specification 4).
#include <metal_stdlib>
using namespace metal;

constant half3 GREENS[4] = {
    half3(0.05, 0.15, 0.08), half3(0.2, 0.36, 0.18), half3(0.5, 0.64, 0.2), half3(0.78, 0.86, 0.5),
};

half3 pick(thread const half3 *shades, int count, float t) {
    return shades[min(int(t * count), count - 1)];
}

[[ stitchable ]] half4 retroRamp(float2 position, half4 color) {
    float luma = dot(float3(color.rgb), float3(0.3, 0.6, 0.1));
    half3 shade = pick(GREENS, 4, luma); // error
    return half4(shade, 1) * color.a;
}
