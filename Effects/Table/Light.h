// The lamp over the table, and how its light goes onto a colour.
#pragma once

#include <metal_stdlib>
using namespace metal;

/// The way to the lamp across the table: up and to the left, 30 degrees from vertical.
constant float2 towardsLamp = float2(-0.5, -0.8660254);

/// Adds `light` to a premultiplied colour, or takes it away if negative. Multiplied, it would vanish on a dark colour.
static inline half4 addLight(float4 color, float3 light) {
    return half4(float4(clamp(color.rgb + light * color.a, float3(0.0), float3(color.a)), color.a));
}
