// One pass of a blur that grows from nothing at `start` to `radius` at `end`, which are shares of the view's height.
//
// Apply it twice, as the chain `progressiveBlur` does: with a `direction` of (0, 1), and then (1, 0). In that order
// each pixel gets a true round blur, since the radius is the same along a row. The other order leaves streaks.
//
// With `opaque` at 1 the blur stays inside the view's rectangle, so a photo keeps its edges. At 0 it spreads past them,
// as SwiftUI's own blur does, which suits text and rounded shapes.
#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
using namespace metal;

[[stitchable]] half4 progressiveBlurPass(float2 position, SwiftUI::Layer layer, float2 size,
                                         float2 direction, float radius, float start, float end, float opaque) {
    float span = end - start;
    float progress = saturate((position.y / size.y - start) / copysign(max(abs(span), 0.001), span));
    float reach = radius * progress * progress * (2.0 - progress);
    if (reach < 0.05) {
        return layer.sample(position);
    }

    // An opaque blur's taps stop at the view's edge.
    float2 least = opaque > 0.5 ? min(position, 0.5) : position - reach;
    float2 most = opaque > 0.5 ? max(position, size - 0.5) : position + reach;
    int tapsEachSide = int(clamp(ceil(reach + 0.5), 2.0, 24.0));
    float4 sum = float4(0.0);
    float total = 0.0;
    for (int tap = -tapsEachSide; tap < tapsEachSide; tap++) {
        // A bell curve that falls to zero, so that nothing shows where the taps end.
        float along = (float(tap) + 0.5) / float(tapsEachSide);
        float weight = (1.0 - along * along) * (1.0 - along * along);
        sum += weight * float4(layer.sample(clamp(position + along * reach * direction, least, most)));
        total += weight;
    }
    bool isCut = opaque > 0.5 && any(position < 0.0 || position > size);
    return isCut ? half4(0.0h) : half4(sum / total);
}
