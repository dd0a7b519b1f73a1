// Rejected: GLSL's array constructor is not an expression in C++ (C++14 5.2.3).
#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
using namespace metal;

[[stitchable]] half4 binomialSmear(float2 position, SwiftUI::Layer layer, float2 dir) {
    const float weights[5] = float[5](1.0, 4.0, 6.0, 4.0, 1.0); // error
    float4 total = float4(0.0);
    for (int i = -2; i <= 2; i++) {
        total += float4(layer.sample(position + dir * float(i))) * weights[i + 2];
    }
    return half4(total / 16.0);
}
