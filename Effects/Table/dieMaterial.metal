// One face of a die: a rounded square whose edge catches the light, with drilled pips.
//
// The face is the largest square that fits the view, and uses only the input's alpha. `pips` holds an x and a y for
// each pip; they, `corner` and `pipRadius` are fractions of the face's side. The bevel and the pips' bowls each have a
// slope, and light is added by how far it faces the lamp, so a black die shows its shape as well as a white one.
#include <metal_stdlib>
#include "Light.h"
using namespace metal;

/// The light on a surface that leans by `slope`, whose length is the sine of its angle; none where it is flat.
static float lightOn(float2 slope, float diffuse, float gloss) {
    float upward = sqrt(max(1.0 - dot(slope, slope), 0.0));
    float facing = dot(slope, towardsLamp);
    float mirrored = saturate(1.0 - 7.0 * (1.0 - 0.62 * facing - 0.785 * upward));
    return diffuse * (0.6 * facing + 0.8 * (upward - 1.0)) + gloss * mirrored * mirrored * mirrored;
}

[[stitchable]] half4 dieMaterial(float2 position, half4 color,
                                 float2 size, float time, float2 touch, float touchAge,
                                 half4 face, half4 pip, device const float *pips, int pipsCount,
                                 float corner, float pipRadius) {
    float side = min(size.x, size.y);
    float2 centred = (position - 0.5 * size) / side;

    // The bevel follows a square that is at least as round as the bevel is wide, so that it has no crease.
    const float bevel = 0.1;
    float rounding = max(corner, bevel);
    float2 pastFlat = max(abs(centred) - (0.5 - rounding), 0.0);
    float reach = length(pastFlat);
    float steepness = saturate((reach - rounding + bevel) / bevel);
    float2 slope = sign(centred) * pastFlat / max(reach, 1e-4) * (0.95 * steepness * steepness);
    float faceLight = lightOn(slope, 0.3, 0.3) + 0.07 * dot(centred, towardsLamp) - 0.02;

    float2 fromPip = float2(4.0);
    for (int index = 0; index + 1 < pipsCount; index += 2) {
        float2 offset = centred + 0.5 - float2(pips[index], pips[index + 1]);
        if (dot(offset, offset) < dot(fromPip, fromPip)) {
            fromPip = offset;
        }
    }

    // A bowl's walls lean inward, so the one further from the lamp is lit. A worn rim surrounds it.
    float fromCentre = length(fromPip);
    float2 inward = -fromPip / max(max(fromCentre, pipRadius), 1e-4);
    float pipLight = lightOn(0.8 * inward, 0.16, 0.2) + 0.1 * dot(inward, towardsLamp) + 0.04;
    // The nearer wall throws a crescent of shadow.
    pipLight -= 0.2 * smoothstep(0.75, 1.3, length(inward - 0.35 * towardsLamp));
    float rim = 1.0 - smoothstep(pipRadius, 1.3 * pipRadius + 1e-4, fromCentre);
    faceLight += rim * rim * (0.2 * dot(inward, towardsLamp) - 0.05);

    float drilled = saturate((pipRadius - fromCentre) * side * 1.25 + 0.5);
    half4 lit = mix(addLight(float4(face), float3(faceLight)), addLight(float4(pip), float3(pipLight)), half(drilled));

    float outside = length(max(abs(centred) - (0.5 - corner), 0.0)) - corner;
    return lit * (color.a * half(saturate(0.5 - outside * side * 1.25)));
}
