// A card's lower edge rolls up round a cylinder. Follow it with cardCurlShade, which lights the roll and cuts it out.
//
// A point u past the fold lies under the arc r asin(u / r), so it shows the card that far past the fold. Beyond the
// cylinder the shift stays at its greatest, r (pi / 2 - 1), which leaves no seam for the cut edge to pick up.
#include <metal_stdlib>
#include "Curl.h"
using namespace metal;

[[stitchable]] float2 cardCurlBend(float2 position,
                                   float2 size, float time, float2 touch, float touchAge,
                                   float height, float peel, float radius) {
    Curl curl = curlOf(height, peel, radius);
    float across = max(curl.across(position.y), 0.0);
    return float2(position.x, position.y + curl.radius * (asin(across) - across));
}
