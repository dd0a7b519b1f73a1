// Lights a card that cardCurlBend has rolled up, and makes it clear where it has lifted away.
//
// Two surfaces can lie over a pixel. The printed side rises from the fold and is lit by its normal. Past vertical the
// card comes back over itself and shows plain `stock`, lit as the top of a cylinder; its free edge has rounded corners
// and shades the print below.
#include <metal_stdlib>
#include "../Common.h"
#include "Curl.h"
#include "Light.h"
using namespace metal;

/// The top of the roll, whose normal leans down the card by `across` and points up by `upward`. Its shade is warm.
static half4 litStock(half4 stock, float across, float upward) {
    float diffuse = saturate(0.2 * across + 0.98 * upward);
    float gloss = saturate(1.0 - 9.0 * (1.0 - diffuse));
    float3 tone = mix(float3(0.58, 0.55, 0.52), float3(0.96), diffuse);
    return addLight(float4(float3(stock.rgb) * tone, float(stock.a)), float3(0.06 * gloss * gloss));
}

[[stitchable]] half4 cardCurlShade(float2 position, half4 color,
                                   float2 size, float time, float2 touch, float touchAge,
                                   float height, float peel, float radius, half4 stock) {
    Curl curl = curlOf(height, peel, radius);
    float across = curl.across(position.y);
    float upward = sqrt(max(1.0 - across * across, 0.0));

    // The print first tilts into the lamp's reflection, then away into the roll's shade.
    float rise = max(across, 0.0);
    float sheen = smoothstep(0.0, 0.35, rise) * (1.0 - smoothstep(0.35, 0.8, rise));
    half4 print = lighten(darken(color, 0.3 * rise * rise * rise), 0.13 * sheen);

    // The free edge, as seen from above. Towards the sides it stops short, by the rounding of the card's corners.
    float corner = 0.06 * min(size.x, height);
    float intoCorner = clamp(corner - min(position.x, size.x - position.x), 0.0, corner);
    float shortfall = corner - sqrt(max(corner * corner - intoCorner * intoCorner, 0.0));
    float edgeTurn = clamp(curl.turn - shortfall / curl.radius, M_PI_2_F, 1.5 * M_PI_F);
    float pastEdge = position.y - (curl.fold + curl.radius * sin(edgeTurn));

    float overhang = smoothstep(M_PI_2_F, 2.4, curl.turn);
    float nearEdge = saturate(1.0 + pastEdge / (0.7 * curl.radius));
    print = darken(print, 0.4 * overhang * nearEdge * nearEdge * nearEdge);

    half4 roll = litStock(stock, across, upward) * color.a;
    half rolled = half(saturate(pastEdge + 0.5) * smoothstep(M_PI_2_F, 1.7, edgeTurn));
    half4 card = roll * rolled + print * (1.0h - stock.a * rolled);
    return card * half(saturate(curl.lip() + 1.0 - position.y));
}
