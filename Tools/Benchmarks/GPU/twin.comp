#version 450
// Makes a compute shader of a fragment shader in Pairs, keeping to stitchfx_vulkan.h and doing nothing more: no
// `precise`, no rounding of its own, and the device's functions and filter. The input must lie at the view's origin.

layout(local_size_x = 128, local_size_x_id = 0) in;

layout(binding = 0, std140) uniform Frame {
    vec2 size, touch;
    float time, touchAge, scale;
    uint two;
    ivec2 first, last, outputPlace;
};
layout(binding = 3) uniform sampler2D layer;
layout(binding = 5, rgba8) writeonly uniform image2D picture;

ivec2 pixel;
vec4 fragColor;

#define main fragment
#include "twin_body.glsl"
#undef main

void main() {
    // The host sizes a workgroup along x alone. This is gl_GlobalInvocationID for one that is 16 wide.
    uint index = gl_LocalInvocationID.x;
    pixel = (first & ~1) + ivec2(gl_WorkGroupID.xy * uvec2(16, gl_WorkGroupSize.x / 16) + uvec2(index % 16, index / 16));
    if (any(greaterThan(pixel, last))) return;
    fragment();
    imageStore(picture, pixel - outputPlace, fragColor);
}
