// The shape that the three cardCurl effects share.
//
// Seen from above, a card `height` long lies flat down to its fold. The rest is wound round a cylinder that rests on
// the fold: it rises, is vertical one radius past the fold, and comes back over itself. From the top of the cylinder
// it runs on level, as a turned page does.
#pragma once

#include <metal_stdlib>
using namespace metal;

struct Curl {
    /// The y at which the card leaves the table.
    float fold;
    float radius;
    /// How far round the cylinder the card's lower edge has gone, in radians.
    float turn;

    /// The lowest y that the card still covers.
    float lip() const { return fold + radius * sin(min(turn, M_PI_2_F)); }

    /// The y of a free edge that has gone `angle` round, once that is past vertical.
    float edge(float angle) const { return fold + radius * (angle < M_PI_F ? sin(angle) : M_PI_F - angle); }

    /// The sine of the cylinder's slope over `y`: 0 at the fold, and 1 from a radius past it.
    float across(float y) const { return clamp((y - fold) / radius, -1.0, 1.0); }
};

static inline Curl curlOf(float height, float peel, float radius) {
    float safeRadius = max(radius, 0.01);
    return Curl{height * (1.0 - peel), safeRadius, height * peel / safeRadius};
}
