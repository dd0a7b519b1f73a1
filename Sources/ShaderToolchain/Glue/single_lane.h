// The runtime's own maths and sampling, one value at a time, so that an interpreter gets the bits that a kernel does.
#include "kernel.h"

#define FX_EXPORT __attribute__((visibility("default")))

#define FX_EXPORT_HEAVY(name, ...)                                                                                     \
    FX_EXPORT float single_##name(float a, float b, float c) { return fx_##name##_scalar(a, b); }
FX_EACH_HEAVY_FUNCTION(FX_EXPORT_HEAVY)

FX_EXPORT float single_multiply_add(float a, float b, float c) { return fx_multiply_add(a, b, c)[0]; }

FX_EXPORT void single_sample(const stitchfx_image *source, float x, float y, int clear, float color[4]) {
    fx_image image = fx_image_of(source);
    fx_blend blend;
    fx_sample(&image, (fx_float[]){(fx_float)x}, (fx_float[]){(fx_float)y}, 1, clear, 3, &blend);
    for (unsigned channel = 0; channel < 4; channel++) color[channel] = fx_blend_channel(&blend, channel)[0];
}
