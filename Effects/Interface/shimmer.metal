// A band of light sweeps across the view once a `period`, as on a placeholder that is loading.
//
// The band's `width` is a share of the view's extent along the sweep, so it suits a label and a card alike. It starts
// and ends wholly outside the view, and eases at both ends, which leaves a short rest between sweeps.
#include <metal_stdlib>
#include "../Common.h"
using namespace metal;

[[stitchable]] half4 shimmer(float2 position, half4 color, float2 size, float time,
                             float period, float width, float degrees, half4 highlight) {
    float center = mix(-0.5 * width, 1.0 + 0.5 * width, smoothstep(0.05, 0.95, fract(time / period)));
    float fromCenter = (shareAlong(degrees, position, size) - center) / (0.5 * width);

    // A wide sheen, with a brighter core.
    float sheen = saturate(1.0 - fromCenter * fromCenter);
    sheen *= sheen;
    half light = half(sheen * (0.55 + 0.45 * sheen * sheen));
    // Brightening the view's own colours first keeps a dark one from turning grey. A pale one has little room to rise.
    half3 room = 1.0h - color.rgb / max(color.a, 0.004h);
    half3 lit = min(color.rgb * (1.0h + 2.5h * light * highlight.rgb * room * room), color.a);
    return half4(lit * (1.0h - light * highlight.a) + light * highlight.rgb * color.a, color.a);
}
