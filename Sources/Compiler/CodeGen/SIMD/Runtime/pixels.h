// Reading images, and writing the rows that a block draws.
#pragma once

/// An image, with what sampling needs worked out.
typedef struct {
    const stitchfx_image *source;
    const uint32_t *texels;
    /// In texels.
    int32_t stride;
    /// How many columns and rows can be the top left of four texels. Zero if an index might pass 32 bits.
    uint32_t inner_width, inner_height;
} fx_image;

FX_INLINE fx_image fx_image_of(const stitchfx_image *image) {
    int is_indexable = image->stride / 4 <= INT32_MAX / (image->height + 1);
    return (fx_image){image, (const uint32_t *)image->pixels, (int32_t)(image->stride / 4),
                      is_indexable ? image->width - 1 : 0, is_indexable ? image->height - 1 : 0};
}

/// A bit for each axis on which what lies past the input's edge is clear.
FX_INLINE int fx_clear_edges(const stitchfx_frame *frame) {
    return (frame->edge_x == STITCHFX_EDGE_CLEAR) | (frame->edge_y == STITCHFX_EDGE_CLEAR) << 1;
}

/// The centres of the pixels from `x` on. Lanes past the tile repeat its last pixel, so that they cannot loop endlessly
/// where no real pixel does.
FX_INLINE fx_float fx_pixel_columns(int32_t x, int32_t last_x) {
    return FX_CONVERT(fx_minimum(x + fx_lane_numbers, (fx_int)last_x), fx_float) + 0.5f;
}

FX_INLINE fx_uint fx_load_row(const void *first) {
    fx_uint texels;
    __builtin_memcpy(&texels, first, sizeof texels);
    return texels;
}

/// The texels at places that are clamped to the image.
FX_SHARED(fx_uint, fx_texels, const fx_image *image, fx_int x, fx_int y) __attribute__((pure));

/// The texels from (x, y) rightwards.
FX_INLINE fx_uint fx_row_of(const fx_image *image, int32_t x, int32_t y) {
    if (FX_UNLIKELY(x < 0 || x + FX_LANES - 1 > (int32_t)image->inner_width || (uint32_t)y > image->inner_height))
        return fx_texels(image, x + fx_lane_numbers, y);
    return fx_load_row(image->texels + y * image->stride + x);
}

FX_INLINE fx_float fx_texel_channel(fx_uint texels, unsigned channel) {
    return FX_CONVERT((fx_int)(texels >> 8 * channel & 255u), fx_float) * (1 / 255.0f);
}

/// A filtered colour. Each lane has red and blue in one word, and green and alpha in the other, from 0 to 255 * 256.
typedef struct {
    fx_uint pairs[2];
} fx_blend;

FX_INLINE fx_float fx_blend_channel(const fx_blend *blend, unsigned channel) {
    fx_uint pair = blend->pairs[channel % 2];
    return FX_CONVERT((fx_int)(channel < 2 ? pair & 0xffffu : pair >> 16), fx_float) * (1 / 65280.0f);
}

/// Bilinear samples for `count` rows of lanes. `clear` is as `fx_clear_edges` gives it, and `pairs` has a bit for each
/// pair of channels that will be read.
FX_SHARED(void, fx_sample, const fx_image *image, const fx_float *x, const fx_float *y, int count, int clear, int pairs,
          fx_blend *blends);

/// Prefetches what the same sample will need for the rows below, when the picture is rotated.
FX_SHARED(void, fx_prefetch_below, const fx_image *image, const fx_float *x, const fx_float *y, int count);

/// A number for each row of a block. It is a vector, since loading an array would stall on store forwarding.
typedef float fx_rows FX_VECTOR(4);

/// Where each of a block's grid samples lay from the block, in 256ths of a texel. The next block's mostly lie the same way.
typedef struct {
    /// The block's own place, and how many samples it has taken.
    int32_t u, v;
    uint32_t count;
    struct {
        int32_t u, v;
    } offsets[256];
} fx_taps;

FX_INLINE void fx_start_taps(fx_taps *taps, int32_t x, int32_t y) { taps->u = x * 256, taps->v = y * 256, taps->count = 0; }

/// As `fx_sample`, where all rows have the same x and all lanes the same y.
FX_SHARED(void, fx_sample_grid, fx_taps *taps, const fx_image *image, fx_float x, fx_rows y, int count, int clear,
          int pairs, fx_blend *blends);

FX_INLINE fx_uint fx_code(fx_float value) {
    return (fx_uint)fx_nearest_int(fx_lesser(fx_greater(value, 0.0f), 1.0f) * 255.0f);
}

FX_INLINE fx_uint fx_pack(fx_float red, fx_float green, fx_float blue, fx_float alpha) {
#if FX_LANES == 8
    // Packing saturates, and NaN has become INT32_MIN by then, so only the top needs a clamp.
#define FX_UNCLAMPED_CODE(value) fx_nearest_int(fx_lesser(255.0f, value * 255.0f))
    typedef char bytes FX_VECTOR(32);
    bytes planes = __builtin_ia32_packuswb256(__builtin_ia32_packssdw256(FX_UNCLAMPED_CODE(red), FX_UNCLAMPED_CODE(green)),
                                              __builtin_ia32_packssdw256(FX_UNCLAMPED_CODE(blue), FX_UNCLAMPED_CODE(alpha)));
    return (fx_uint)__builtin_shufflevector(planes, planes, 0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15, 16, 20, 24,
                                            28, 17, 21, 25, 29, 18, 22, 26, 30, 19, 23, 27, 31);
#else
    return fx_code(red) | fx_code(green) << 8 | fx_code(blue) << 16 | fx_code(alpha) << 24;
#endif
}

FX_SHARED(void, fx_write_clipped, const stitchfx_tile *tile, int32_t x, int32_t y, fx_uint pixels);

/// Writes `count` rows of lanes from (x, y) in the tile, leaving out what falls outside it.
FX_INLINE void fx_write_block(const stitchfx_tile *tile, int32_t x, int32_t y, const fx_uint *rows, int count) {
    if (FX_UNLIKELY(x < 0 || y < 0 || x + FX_LANES > tile->width || y + count > tile->height)) {
#pragma unroll
        for (int row = 0; row < count; row++) fx_write_clipped(tile, x, y + row, rows[row]);
        return;
    }
    ptrdiff_t stride = tile->stride;
    uint8_t *first = tile->pixels + y * stride + x * 4;
#pragma unroll
    for (int row = 0; row < count; row++) __builtin_memcpy(first + row * stride, &rows[row], sizeof(fx_uint));
}
