// Lights a card that is turning over: it dims as it goes edge on, and a glint crosses it.
//
// Everything follows from `degrees`, so the flip can be scrubbed or reversed. Each side gets one pass of the glint,
// a broad band with a thin one behind it. A card that lies flat, at any multiple of 180, is unchanged.
#include <metal_stdlib>
#include "../Common.h"
using namespace metal;

/// A smooth hump: 1 at zero, and 0 from `width` either side.
static float band(float offset, float width) {
    return 1.0 - smoothstep(0.0, width, abs(offset));
}

[[stitchable]] half4 cardFlipShade(float2 position, half4 color,
                                   float2 size, float time, float2 touch, float touchAge,
                                   float degrees) {
    // From -1 to 1: how far the side that shows is from lying flat.
    float tilt = 2.0 * (degrees / 180.0 - round(degrees / 180.0));
    float lean = sin(M_PI_2_F * tilt);
    float2 centred = position / size - 0.5;

    // The edge that swings away is the darker.
    float dimming = 0.36 * lean * lean + 0.24 * lean * centred.x * abs(lean);

    float along = centred.x + 0.35 * centred.y;
    float offset = along - (1.7 * fract(tilt) - 0.85);
    float glint = 0.34 * band(offset, 0.26) + 0.2 * band(offset, 0.07) + 0.16 * band(offset + 0.2, 0.04);
    return lighten(darken(color, dimming), glint * sin(M_PI_F * abs(tilt)));
}
