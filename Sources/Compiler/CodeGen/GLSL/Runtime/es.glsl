// The interface of a fragment shader, and what GLSL ES 3.00 lacks. The top row of a picture is its row 0.

layout(std140) uniform fx_uniforms { fx_frame frame; };
/// 1024 words wide.
uniform usampler2D fx_lists;
/// Both filter linearly, and clamp to their edges.
uniform sampler2D fx_input;
uniform sampler2D fx_image;
out vec4 fx_output;

// Nothing is known of a browser's device.
const bool fx_takes_carried = false, fx_gives_carried = false, fx_fuses = false, fx_divides_exactly = false;
const bool fx_converts_safely = false, fx_cuts_loops = false, fx_filters_finely = true, fx_raises_finely = false;
vec4 fx_carried;

#define fx_clamped_input fx_input
#define precise
#define FX_BRANCH
/// Mesa 22 needs this here as it does under Vulkan.
#define FX_INDEX(index) ((index) ^ int(frame.two >> 2))
/// Whether it is not NaN. Fast maths may take a comparison with NaN either way.
#define FX_IS_NUMBER(x) ((floatBitsToUint(x) & 0x7fffffffu) <= 0x7f800000u)

/// Stands in for `precise`. Fast maths would cancel (x + k) - k, but cannot see through a zero that is a uniform.
#define FX_KEEP(x) uintBitsToFloat(floatBitsToUint(x) ^ frame.two >> 2)

// Only code for a device that fuses calls this.
#define fma(a, b, c) ((a) * (b) + (c))

/// Each gives the other operand if one is NaN. ES does not promise that of its own, but GPUs do it.
float fx_minimum(float a, float b) { return FX_PORTABLE == 0 ? min(a, b) : b < a || isnan(a) ? b : a; }
float fx_maximum(float a, float b) { return FX_PORTABLE == 0 ? max(a, b) : b > a || isnan(a) ? b : a; }

int fx_count_bits(uint bits) {
    bits -= bits >> 1 & 0x55555555u;
    bits = (bits & 0x33333333u) + (bits >> 2 & 0x33333333u);
    return int((bits + (bits >> 4) & 0x0f0f0f0fu) * 0x01010101u >> 24);
}

/// The exponent of a float. Clearing the bit after the first keeps the conversion from rounding up.
int fx_highest_bit(uint bits) { return bits == 0u ? -1 : (floatBitsToInt(float(bits & ~(bits >> 1))) >> 23) - 127; }

/// With the high word in y.
uvec2 fx_wide_product(uint a, uint b) {
    uint low = (a & 0xffffu) * (b & 0xffffu), middle = (a >> 16) * (b & 0xffffu) + (low >> 16);
    uint other = (a & 0xffffu) * (b >> 16) + (middle & 0xffffu);
    return uvec2(a * b, (a >> 16) * (b >> 16) + (middle >> 16) + (other >> 16));
}

uint fx_list_word(uint word) { return texelFetch(fx_lists, ivec2(word & 1023u, word >> 10), 0).r; }

/// ES has no border colour, so what lies past a clear edge is taken off afterwards.
vec4 fx_filter(sampler2D image, ivec2 size, uvec2 edge, vec2 given) {
    vec2 at = min(vec2(fx_maximum(given.x, -2.0), fx_maximum(given.y, -2.0)), 65536.0);
    vec2 inside = clamp(at + 0.5, 0.0, 1.0) - clamp(at + 0.5 - vec2(size), 0.0, 1.0);
    inside = mix(vec2(1.0), inside, notEqual(edge, uvec2(0u)));
    return textureLod(image, at / vec2(size), 0.0) * (inside.x * inside.y);
}

void fx_store(ivec2 pixel, vec4 color) { fx_output = color; }

#define fx_derivative_x dFdx
#define fx_derivative_y dFdy
