// Reading and writing images and lists.

/// FX_ROUNDER plus the nearest 8-bit codes, for channels from 0 to 1.
precise vec4 fx_biased_codes(vec4 color) {
#if FX_PORTABLE
    return FX_KEEP(color * 255.0) + FX_ROUNDER;
#else
    return fma(color, vec4(255.0), vec4(FX_ROUNDER));
#endif
}

precise vec4 fx_codes(vec4 color) { return FX_KEEP(fx_biased_codes(color)) - FX_ROUNDER; }

/// Rounds to 8 bits. Texels go through this too, since devices convert a code to a float slightly differently.
precise vec4 fx_quantized(vec4 color) { return fx_codes(color) * 0.00392156886; }

vec4 fx_fetch(sampler2D image, ivec2 size, ivec2 pixel) { return texelFetch(image, clamp(pixel, ivec2(0), size - 1), 0); }
vec4 fx_texel(sampler2D image, ivec2 size, ivec2 pixel) { return fx_quantized(fx_fetch(image, size, pixel)); }

vec4 fx_input_color(ivec2 pixel) {
    if (fx_takes_carried) return fx_carried;
#if FX_QUADS
    return fx_texel(fx_clamped_input, frame.input_size, pixel - frame.input_place);
#else
    return fx_quantized(texelFetch(fx_clamped_input, pixel - frame.input_place, 0));
#endif
}

uvec4 fx_corner(sampler2D image, ivec2 size, uvec2 edge, ivec2 pixel) {
    bool is_clear = any(notEqual(edge * uvec2(greaterThanEqual(uvec2(pixel), uvec2(size))), uvec2(0u)));
    return uvec4(fx_codes(fx_fetch(image, size, pixel))) * uint(!is_clear);
}

/// `edge` is what the sampler does past each axis.
precise vec4 fx_sample(sampler2D image, ivec2 size, uvec2 edge, float x, float y) {
    if (fx_filters_finely && FX_PORTABLE == 0) return fx_filter(image, size, edge, vec2(x, y));
    // The CPU's filter, in 256ths of a texel.
    vec2 at = vec2(fx_maximum(x, -2.0), fx_maximum(y, -2.0));
    ivec2 fixed_at = ivec2(roundEven(min(at, 65536.0) * 256.0 - 128.0)), corner = fixed_at >> 8;
    uint right = uint(fixed_at.x & 255), down = uint(fixed_at.y & 255);
    uvec4 top = fx_corner(image, size, edge, corner) * (256u - right) +
                fx_corner(image, size, edge, corner + ivec2(1, 0)) * right;
    uvec4 bottom = fx_corner(image, size, edge, corner + ivec2(0, 1)) * (256u - right) +
                   fx_corner(image, size, edge, corner + 1) * right;
    return vec4(top - (top * down >> 8) + (bottom * down >> 8)) * 1.53186284e-05;
}

uint fx_param_bytes(uint first_word, int width, int given_offset, int size) {
    if (size < width) return 0u;
    int offset = clamp(given_offset, 0, size - width), skipped = (offset & 3) * 8;
    uint word = first_word + uint(offset >> 2), bits = fx_list_word(word) >> skipped;
    if (skipped + 8 * width > 32) bits |= fx_list_word(word + 1u) << (32 - skipped);
    return bits & 0xffffffffu >> (32 - 8 * width);
}

/// Clamps and rounds a colour for storing, since not all devices round to the nearest code themselves.
precise vec4 fx_result(vec4 color) {
    // 1 / 255 cut short, so that its product with FX_ROUNDER is exact.
    const float per_code = 65793.0 / 16777216.0;
    if (fx_converts_safely && fx_fuses && !fx_gives_carried)
        return fma(fx_biased_codes(color), vec4(per_code), vec4(-FX_ROUNDER * per_code));
    return fx_quantized(vec4(fx_saturate(color.r), fx_saturate(color.g), fx_saturate(color.b), fx_saturate(color.a)));
}

void fx_write(ivec2 pixel, float red, float green, float blue, float alpha) {
    vec4 color = fx_result(vec4(red, green, blue, alpha));
    if (fx_gives_carried) fx_carried = color;
    else fx_store(pixel, color);
}
