#include <SwiftUI/SwiftUI_Metal.h>
#include <metal_stdlib>
#include "../Probes/Probe.h"

[[stitchable]] half4 derivatives(float2 position, float which = 2.0) {
    float x = position.x, y = position.y;
    float surface = 3.0 * x * x - 5.0 * x * y + 7.0 * y * y;
    float results[] = {dfdx(surface), dfdy(surface), fwidth(surface),       dfdx(x * x),
                       dfdy(y * y),   dfdx(y * y) + dfdy(x * x) + fwidth(which), dfdy(float2(x, surface)).y};
    return asPixel(results[int(which)] + 1000.0);
}

static void discardMultiples(int value, int divisor) {
    if (value % divisor == 0) discard_fragment();
}

[[stitchable]] half4 discards(float2 position, half4 color) {
    int x = int(position.x), y = int(position.y);
    if (y == 2) discard_fragment();
    for (int divisor = 5; divisor <= 7; divisor += 2) discardMultiples(x + y, divisor);
    return color;
}

[[stitchable]] half4 output(float2 position, device const void *operands, int byteCount) {
    float value = static_cast<device const float *>(operands)[int(position.x)];
    return half4(value, 1.0, value, value);
}

[[stitchable]] half4 coordinates(float2 position, float2 size, float which) {
    return asPixel(float4(position, size)[int(which)]);
}

[[stitchable]] half4 shiftedLayer(float2 position, SwiftUI::Layer layer, float2 offset) {
    return layer.sample(position + offset);
}

[[stitchable]] float2 shiftedDistortion(float2 position, float2 offset) { return position + offset; }

[[stitchable]] float2 wildDistortion(float2 position, device const void *operands, int byteCount) {
    return int(position.x) % 2 == 0 ? position : float2(static_cast<device const float *>(operands)[0]);
}

[[stitchable]] half4 wildArrayIndex(float2 position, device const float *levels, int count) {
    return asPixel(levels[(int(position.x) - 8) * (1 + int(position.y) * 9999999)]);
}
