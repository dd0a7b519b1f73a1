// Bilinear sampling. Fetching is the main cost, so it takes the cheapest of three routes that the lanes allow: whole
// rows, pairs of texels, or single clamped texels. All three feed one integer filter, and so give the same bits.
#pragma once

typedef struct {
    fx_uint top_left, top_right, bottom_left, bottom_right;
} fx_quad;

/// Each lane's two channels side by side.
typedef uint16_t fx_shorts FX_VECTOR(FX_LANES * 2);

/// In 256ths of a texel, from the first texel's centre.
FX_INLINE fx_int fx_fixed(fx_float pixels) { return fx_nearest_int(fx_multiply_add(pixels, 256.0f, -128.0f)); }

FX_INLINE fx_shorts fx_high_product(fx_shorts a, fx_shorts b) {
#if FX_LANES == 16
    return (fx_shorts)__builtin_ia32_pmulhuw512(a, b);
#elif FX_LANES == 8
    return (fx_shorts)__builtin_ia32_pmulhuw256(a, b);
#else
    typedef uint32_t wide FX_VECTOR(FX_LANES * 2);
    return FX_CONVERT(FX_CONVERT(a, wide) * FX_CONVERT(b, wide) >> 16, fx_shorts);
#endif
}

FX_INLINE fx_color fx_filter(fx_quad quad, fx_int u, fx_int v) {
    fx_shorts right = (fx_shorts)((u & 255) | (u & 255) << 16), left = (fx_shorts)256 - right;
    fx_shorts down = (fx_shorts)((v & 255) << 8 | v << 24);
    fx_uint blends[2];
    // Red and blue, then green and alpha. Four equal texels come through exactly.
#define FX_CHANNELS(texels) (odd ? (fx_shorts)(texels) >> 8 : (fx_shorts)(texels) & (fx_shorts)255)
#pragma unroll
    for (int odd = 0; odd < 2; odd++) {
        fx_shorts top = FX_CHANNELS(quad.top_left) * left + FX_CHANNELS(quad.top_right) * right;
        fx_shorts bottom = FX_CHANNELS(quad.bottom_left) * left + FX_CHANNELS(quad.bottom_right) * right;
        blends[odd] = (fx_uint)(top - fx_high_product(top, down) + fx_high_product(bottom, down));
    }
    return (fx_color){{fx_unit(blends[0] & 0xffffu, 65280), fx_unit(blends[1] & 0xffffu, 65280),
                       fx_unit(blends[0] >> 16, 65280), fx_unit(blends[1] >> 16, 65280)}};
}

FX_INLINE fx_quad fx_fetch_rows(fx_image image, int32_t index) {
    const uint32_t *top = image.texels + index, *bottom = top + image.stride;
    return (fx_quad){fx_load_row(top), fx_load_row(top + 1), fx_load_row(bottom), fx_load_row(bottom + 1)};
}

/// Loads the texel at each index together with the one to its right.
FX_INLINE void fx_fetch_pairs(const uint32_t *texels, const uint32_t *index, fx_uint *left, fx_uint *right) {
    typedef uint64_t pairs FX_VECTOR(FX_LANES / 2);
    typedef uint64_t __attribute__((aligned(4), may_alias)) pair;
    // Two lanes of every four go to each half, which one shuffle within 128 bits can then sort out.
    pairs halves[2];
#pragma unroll
    FX_EACH_LANE halves[lane / 2 % 2][lane / 4 * 2 + lane % 2] = *(const pair *)(texels + index[lane]);
    *left = __builtin_shufflevector((fx_uint)halves[0], (fx_uint)halves[1], FX_UNZIP(0));
    *right = __builtin_shufflevector((fx_uint)halves[0], (fx_uint)halves[1], FX_UNZIP(1));
}

FX_INLINE fx_quad fx_fetch_scattered(fx_image image, fx_int index) {
    // Loading the indices back from memory is cheaper than extracting each from its register.
    uint32_t indices[FX_LANES];
    __builtin_memcpy(indices, &index, sizeof indices);
    __asm__("" : "+m"(indices));
    fx_quad quad;
    fx_fetch_pairs(image.texels, indices, &quad.top_left, &quad.top_right);
    fx_fetch_pairs(image.texels + image.stride, indices, &quad.bottom_left, &quad.bottom_right);
    return quad;
}

/// Far enough past any image's edge to sample the same as further out, and near enough to be made fixed.
FX_INLINE fx_float fx_within_reach(fx_float pixels) { return fx_lesser(fx_greater(pixels, -2.0f), 65536.0f); }

/// `clear` has a bit for each axis on which what lies past the edge is clear.
FX_OUTLINE fx_color fx_sample_at_edge(const stitchfx_image *image, fx_float x, fx_float y, int clear) {
    fx_int u = fx_fixed(fx_within_reach(x)), v = fx_fixed(fx_within_reach(y));
    fx_uint texels[4];
#pragma nounroll
    for (int corner = 0; corner < 4; corner++) {
        fx_int column = (u >> 8) + corner % 2, row = (v >> 8) + corner / 2;
        fx_bool is_clear = (FX_ALL_IF(clear & 1) & FX_IS((fx_uint)column >= (uint32_t)image->width)) |
                           (FX_ALL_IF(clear & 2) & FX_IS((fx_uint)row >= (uint32_t)image->height));
        texels[corner] = fx_select(is_clear, (fx_uint)0, fx_fetch_clamped(image, column, row));
    }
    return fx_filter((fx_quad){texels[0], texels[1], texels[2], texels[3]}, u, v);
}

FX_INLINE fx_bool fx_is_inner(fx_int fixed, uint32_t count) {
    return FX_IS((fixed >> 8) >= 0) & FX_IS((fixed >> 8) < (int32_t)count);
}

FX_INLINE int fx_is_consecutive(fx_int index) { return fx_all(FX_IS(index - fx_lane_numbers == index[0])); }

FX_INLINE fx_color fx_sample(fx_image image, fx_float x, fx_float y, int clear) {
    fx_int u = fx_fixed(x), v = fx_fixed(y);
    if (FX_RARELY(!fx_all(fx_is_inner(u, image.inner_width) & fx_is_inner(v, image.inner_height))))
        return fx_sample_at_edge(image.source, x, y, clear);
    fx_int index = (v >> 8) * image.stride + (u >> 8);
    return fx_filter(fx_is_consecutive(index) ? fx_fetch_rows(image, index[0]) : fx_fetch_scattered(image, index), u, v);
}

/// For lanes that share their y. What concerns x is then the same for every row of a block, and is done once.
FX_INLINE fx_color fx_sample_row(fx_image image, fx_float x, float y, int clear) {
    fx_int u = fx_fixed(x), v = fx_fixed(y), column = u >> 8;
    int32_t row = v[0] >> 8;
    if (FX_RARELY(!fx_all(fx_is_inner(u, image.inner_width)) || (uint32_t)row >= image.inner_height))
        return fx_sample_at_edge(image.source, x, y, clear);
    image.texels += row * image.stride;
    return fx_filter(fx_is_consecutive(column) ? fx_fetch_rows(image, column[0]) : fx_fetch_scattered(image, column), u, v);
}

FX_OUTLINE fx_color fx_sample_call(const fx_image *image, fx_float x, fx_float y, int clear) {
    return fx_sample(*image, x, y, clear);
}
