// Each effect paints what it was given, so that a test can read it back from a pixel.
#include <metal_stdlib>
using namespace metal;

[[stitchable]] half4 clock(float2 position, half4 color, float time) {
    return half4(fract(time / 5), 0, 0, 1);
}

[[stitchable]] half4 finger(float2 position, half4 color, float2 size, float2 touch, float touchAge) {
    return half4(half2(touch / size), touchAge < 0 ? 0 : touchAge == 0 ? 1 : 0.2, 1);
}

[[stitchable]] half4 knock(float2 position, half4 color, float2 size, float2 touch, float touchAge) {
    float across = position.x / size.x;
    return half4(half2(touch / size), touchAge + across / 1e6, 1);
}

[[stitchable]] half4 mixer(float2 position, half4 color, half4 tint, float2 point, device const float *levels, int count) {
    return position.x < 320 ? tint : half4(half2(point), levels[count - 1] * count / 10, 1);
}
