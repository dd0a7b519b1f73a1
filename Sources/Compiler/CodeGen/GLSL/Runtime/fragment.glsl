// What a generated shader of GLSL ES 3.00 includes, in place of kernel.glsl.
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;

#include "coefficients.h"
#include "frame.glsl"
#include "es.glsl"

#include "scalars.glsl"

#include "angles.glsl"
#include "maths.glsl"

#include "pixels.glsl"

#include "loops.glsl"

/// A probe draws every `frame.last`-th pixel, and gives the number of a loop that did not end in place of a colour.
bool fx_is_probe() { return frame.last.x != 0; }
ivec2 fx_pixel() { return frame.output_place + ivec2(gl_FragCoord.xy) * max(frame.last, 1); }

void fx_report_loops() {
    if (fx_fuel < 0 || fx_is_probe()) fx_output = vec4(0.0);
    if (fx_fuel < 0 && fx_is_probe()) fx_output = vec4(uvec4(fx_longest_loop) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
}
