// Lights a card that cardCurlBend has rolled up, and makes it clear where it has lifted away.
//
// Two surfaces can lie over a pixel. The printed side rises from the fold and is lit by its normal. Past vertical the
// card comes back over itself and shows `stock`, lit as the top of a cylinder; its free edge has rounded corners and
// shades the print below. Through a clear `stock` the input shows instead, so a second layer can print the underside.
#include <metal_stdlib>
#include "../Common.h"
#include "Curl.h"
using namespace metal;

/// Lights the outside of the roll. `across` is 0 on top of it and 1 at the lip, and negative on the level part.
static half4 litRoll(half4 surface, float across, float upward) {
    float slope = max(across, 0.0);
    float diffuse = saturate(upward - 0.22 * slope) - 0.13 * smoothstep(0.0, 1.0, -across);
    // The shade is warm, and the table throws a little light back onto the lip.
    float3 tone = mix(float3(0.5, 0.46, 0.41), float3(1.0), diffuse) + 0.1 * (1.0 - smoothstep(0.0, 0.35, upward));
    float fromCrest = (across - 0.08) / 0.2;
    float gloss = 1.0 / (1.0 + fromCrest * fromCrest);
    return lighten(half4(surface.rgb * half3(tone), surface.a), 0.3 * gloss * gloss);
}

[[stitchable]] half4 cardCurlShade(float2 position, half4 color,
                                   float2 size, float time, float2 touch, float touchAge,
                                   float height, float peel, float radius, half4 stock) {
    Curl curl = curlOf(height, peel, radius);
    float across = curl.across(position.y);
    float rise = max(across, 0.0);
    float upward = sqrt(max(1.0 - rise * rise, 0.0));
    float fromSide = min(position.x, size.x - position.x);

    // The print first tilts into the lamp's reflection, then away into the roll's shade.
    float sheen = smoothstep(0.0, 0.35, rise) * (1.0 - smoothstep(0.35, 0.8, rise));
    half4 print = lighten(darken(color, 0.3 * rise * rise * rise), 0.13 * sheen);

    // The free edge, as seen from above. Towards the sides it stops short, by the rounding of the card's corners.
    float corner = 0.06 * min(size.x, height);
    float intoCorner = clamp(corner - fromSide, 0.0, corner);
    float shortfall = corner - sqrt(max(corner * corner - intoCorner * intoCorner, 0.0));
    float edgeTurn = max(curl.turn - shortfall / curl.radius, M_PI_2_F);
    float pastEdge = position.y - curl.edge(edgeTurn);

    float overhang = smoothstep(M_PI_2_F, M_PI_F, curl.turn);
    float nearEdge = saturate(1.0 + pastEdge / (0.8 * curl.radius));
    print = darken(print, 0.55 * sqrt(overhang) * nearEdge * nearEdge * float(stock.a));

    half4 roll = litRoll(stock * color.a + color * (1.0h - stock.a), across, upward);
    half4 card = mix(print, roll, half(saturate(pastEdge + 0.5) * smoothstep(M_PI_2_F, 1.7, edgeTurn)));

    // The lip is further from the eye than the top of the roll, so the roll's ends curve in towards it.
    float inset = 0.03 * min(size.x, height) * overhang * (1.0 - upward);
    float withinEnds = inset > 0.0 ? saturate(2.0 * (fromSide - inset) + 1.0) : 1.0;
    return card * half(withinEnds * saturate(curl.lip() + 1.0 - position.y));
}
