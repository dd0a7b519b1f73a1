// One pass of a blur that grows from nothing at `start` to `radius` at `end`, which are shares of the view's height.
//
// Apply it twice, as the chain `progressiveBlur` does: with a `direction` of (0, 1), and then (1, 0). In that order
// each pixel gets a true round blur, since the radius is the same along a row. The other order leaves streaks.
#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
#include "../Common.h"
using namespace metal;

[[stitchable]] half4 progressiveBlurPass(float2 position, SwiftUI::Layer layer,
                                         float2 size, float time, float2 touch, float touchAge,
                                         float2 direction, float radius, float start, float end) {
    float span = end - start;
    float progress = saturate((position.y / size.y - start) / copysign(max(abs(span), 0.001), span));
    float reach = radius * progress * progress * (2.0 - progress);
        half4 here = layer.sample(position);
    if (reach < 0.05) {
        return here;
    }

    int tapsEachSide = int(clamp(ceil(1.15 * reach), 3.0, 24.0));
    float4 sum = float4(0.0);
    float total = 0.0;
    for (int tap = -tapsEachSide; tap < tapsEachSide; tap++) {
        // A bell curve that falls to zero, so that nothing shows where the taps end.
        float along = (float(tap) + 0.5) / float(tapsEachSide);
        float weight = (1.0 - along * along) * (1.0 - along * along);
        sum += weight * float4(layer.sample(position + along * reach * direction));
        total += weight;
    }
    return withOutline(sum / total, here, position, size, reach);
}
