// The view is printed on rainbow foil, whose colours, glare and glitter move as it tilts.
//
// `tilt` runs from -1 to 1 on each axis: pass the phone's roll and pitch. With `follow`, a drag adds to it. The foil
// tints what is light and shines on what is dark, so the print keeps its contrast.
#include <metal_stdlib>
#include "../Common.h"
using namespace metal;

/// A pale rainbow that repeats once a unit.
static float3 spectrum(float phase) {
    return float3(0.62, 0.6, 0.72) + float3(0.38, 0.4, 0.28) * cos(2.0 * M_PI_F * (phase + float3(0.0, 0.36, 0.64)));
}

/// The flash of a flake of glitter, at most one to a cell. Each faces its own way, so tilting lights them in turn.
static float glitter(float2 position, float2 lean) {
    const float spacing = 4.0;
    float2 cell = floor(position / spacing);
    float3 random = hash3(int2(cell));
    float2 fromFlake = position - (cell + 0.25 + 0.5 * random.xy) * spacing;
    float facing = abs(fract(37.0 * random.z + dot(lean, random.yx - 0.5)) - 0.5);
    float flake = saturate(1.0 - length_squared(fromFlake) / (0.25 + 0.75 * random.z * random.z));
    return flake * flake * saturate(1.0 - 8.0 * facing);
}

[[stitchable]] half4 holographicFoil(float2 position, half4 color,
                                     float2 size, float time, float2 touch, float touchAge,
                                     float2 tilt, float follow, float intensity, float bands, float sparkle) {
    float2 lean = tilt + follow * (2.0 * dragPoint(size, time, touch, touchAge) / size - 1.0);
    float2 point = (position - 0.5 * size) / max(size.x, size.y);

    // Foil is never quite flat, so its bands bend.
    float along = dot(point, float2(0.8, 0.6)) + 0.035 * sin(7.0 * point.y - 4.0 * point.x + 2.0 * lean.x)
        + 0.02 * sin(11.0 * point.x - 6.0 * point.y - 3.0 * lean.y);
    float3 rainbow = spectrum(bands * along - dot(lean, float2(0.9, 0.7)));
    float fromGlare = along - dot(lean, float2(0.45, 0.3));
    float glare = 1.0 / (1.0 + 28.0 * fromGlare * fromGlare);
    glare *= glare;

    // Fine grooves, as on a pressed sheet, break the light up.
    float grooves = 0.88 + 0.24 * valueNoise(1.3 * dot(position, float2(0.8, 0.6)), 0);

    float3 print = float3(color.rgb);
    float alpha = float(color.a);
    float3 tinted = print * (1.0 - 0.5 * intensity * (1.0 - rainbow));
    float3 shine = intensity * grooves * ((0.2 + 0.62 * glare) * rainbow * rainbow + 0.15 * glare * glare);
    float flash = sparkle * (0.4 + 2.0 * glare) * glitter(position, lean);
    return screen(half4(half3(tinted), half(alpha)), shine + flash * (0.6 + 0.4 * rainbow));
}
