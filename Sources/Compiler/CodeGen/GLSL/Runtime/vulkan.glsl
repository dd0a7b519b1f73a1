// The shader's side of stitchfx_vulkan.h, and what es.glsl does in other ways.

layout(local_size_x = 128, local_size_x_id = 0) in;
layout(constant_id = 1) const bool fx_takes_carried = false;
layout(constant_id = 2) const bool fx_gives_carried = false;
layout(constant_id = 3) const bool fx_fuses = false;
layout(constant_id = 4) const bool fx_divides_exactly = false;
layout(constant_id = 5) const bool fx_converts_safely = false;
layout(constant_id = 6) const bool fx_cuts_loops = false;
layout(constant_id = 7) const bool fx_filters_finely = false;
layout(constant_id = 8) const bool fx_raises_finely = false;

// Lavapipe, the only device that cuts loops short, recompiles a shader for each value of a uniform at a constant
// address. An index that it cannot fold prevents that.
layout(binding = 0, std140) uniform fx_uniforms { fx_frame fx_frames[1]; };
#define frame fx_frames[fx_cuts_loops ? gl_WorkGroupID.z : 0u]

// Lavapipe 22 may also reuse an index's register for a branch's result while the index is live. An xor with a zero that
// it cannot fold gives the index a register of its own.
#define FX_INDEX(index) (fx_cuts_loops ? (index) ^ int(frame.two >> 2) : (index))

layout(binding = 1, std430) readonly buffer fx_lists { uint fx_list_words[]; };
layout(binding = 2) uniform sampler2D fx_input;
layout(binding = 3) uniform sampler2D fx_clamped_input;
layout(binding = 4) uniform sampler2D fx_image;
layout(binding = 5, rgba8) writeonly uniform image2D fx_output;
layout(binding = 6, std430) coherent buffer fx_failure { uint fx_failure_word; };

vec4 fx_carried;

#define FX_BRANCH [[dont_flatten]]
#define FX_KEEP(x) (x)
#define FX_IS_NUMBER(x) true
#define fx_count_bits bitCount
#define fx_highest_bit findMSB
#define fx_list_word(word) fx_list_words[word]
#define fx_filter(image, size, edge, at) textureLod(image, at, 0.0)

// NMin and NMax, which give the other operand if one is NaN.
spirv_instruction(set = "GLSL.std.450", id = 79) float fx_minimum(float a, float b);
spirv_instruction(set = "GLSL.std.450", id = 80) float fx_maximum(float a, float b);

/// With the high word in y.
uvec2 fx_wide_product(uint a, uint b) {
    uvec2 product;
    umulExtended(a, b, product.y, product.x);
    return product;
}

#if FX_QUADS
precise float fx_derivative_x(float x) {
    float other = subgroupQuadSwapHorizontal(x);
    return (gl_LocalInvocationID.x & 1u) == 0u ? other - x : x - other;
}

precise float fx_derivative_y(float x) {
    float other = subgroupQuadSwapVertical(x);
    return (gl_LocalInvocationID.x & 2u) == 0u ? other - x : x - other;
}
#endif
