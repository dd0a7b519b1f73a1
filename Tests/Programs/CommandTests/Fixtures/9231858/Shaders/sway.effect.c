// Sways the picture from side to side. A distortion returns the place that each pixel is sampled from.
//
// Positions are in points from the top left, and colours are premultiplied.
// `view` has size, time, touch and touch_age.
#include <stitchfx_effect.h>

// Params: a name, then the default and the range. What catalog.json says of them wins.
STITCHFX_FLOAT(amount, 6, 0, 12);
STITCHFX_FLOAT(wavelength, 80, 20, 200);

static float2 sway(float2 position, const stitchfx_view *view) {
    float phase = 2 * (float)M_PI * position.y / wavelength + 3 * view->time;
    return position + (float2){amount * sinf(phase), 0};
}

// How far from a pixel it samples, in points, across and down.
STITCHFX_DISTORTION_EFFECT(sway, 12, 0);
