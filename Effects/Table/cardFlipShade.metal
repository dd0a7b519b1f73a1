// Lights a glossy card that is turning over: it dims towards the edge that swings away, and the lamp's reflection
// slides across it.
//
// Everything follows from `degrees`, so the flip can be scrubbed or reversed. Each side gets one pass of the glint, a
// soft oval in a wide haze. A card that lies flat, at any multiple of 180, is unchanged.
#include <metal_stdlib>
#include "../Common.h"
using namespace metal;

[[stitchable]] half4 cardFlipShade(float2 position, half4 color,
                                   float2 size, float time, float2 touch, float touchAge,
                                   float degrees) {
    // From -1 to 1: how far the side that shows is from lying flat.
    float tilt = 2.0 * (degrees / 180.0 - round(degrees / 180.0));
    float lean = sin(M_PI_2_F * tilt);
    float2 centred = position / size - 0.5;

    // The card bows a little, so its shade deepens in a curve towards the far edge and away from the lamp.
    float far = saturate(0.5 + sign(lean) * centred.x);
    float dimming = 0.24 * lean * lean + abs(lean) * (0.34 * far * far + 0.1 * (centred.y + 0.5));

    // The bow also stretches the lamp's reflection down the card, and bends it.
    float down = centred.y + 0.22;
    float across = centred.x + down * (0.3 + 0.3 * down) - (1.5 * fract(tilt) - 0.75);
    float spread = across * across + 0.16 * down * down;
    float strength = sin(M_PI_F * abs(tilt));
    float haze = strength * exp(-7.0 * spread);
    float core = strength / (1.0 + 50.0 * spread);

    // The haze brightens the ink in its own colour. The core is the varnish, and has the lamp's colour.
    float3 exposure = 1.0 - dimming * float3(0.94, 1.0, 1.04) * (1.0 - 0.85 * haze);
    float3 ink = float3(color.rgb);
    ink = (ink + 0.9 * haze * ink * (1.0 - ink / max(float(color.a), 1e-3))) * exposure;
    return screen(half4(half3(ink), color.a), float3(1.0, 0.95, 0.86) * (0.06 * haze + 0.42 * core * core));
}
