// Reading the input under a row of lanes, and writing the row that they draw.
#pragma once

typedef struct {
    fx_float channel[4];
} fx_color;

/// An image, with what sampling needs kept in locals, where stores to the tile cannot be thought to change it.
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

FX_INLINE fx_uint fx_load_row(const void *first) {
    fx_uint texels;
    __builtin_memcpy(&texels, first, sizeof texels);
    return texels;
}

FX_INLINE fx_int fx_clamp_index(fx_int index, int32_t count) {
    return fx_minimum(fx_maximum(index, (fx_int)0), (fx_int)(count - 1));
}

FX_OUTLINE fx_uint fx_fetch_clamped(const stitchfx_image *image, fx_int x, fx_int y) {
    fx_image known = fx_image_of(image);
    x = fx_clamp_index(x, image->width), y = fx_clamp_index(y, image->height);
    if (known.inner_height > 0) return fx_gather(known.texels, y * known.stride + x);
    fx_uint texels;
#pragma nounroll
    FX_EACH_LANE texels[lane] = ((const uint32_t *)(image->pixels + y[lane] * image->stride))[x[lane]];
    return texels;
}

FX_INLINE fx_float fx_unit(fx_uint code, float top) { return FX_CONVERT((fx_int)code, fx_float) * (1 / top); }

FX_INLINE fx_color fx_unpack(fx_uint texels) {
    return (fx_color){{fx_unit(texels & 255u, 255), fx_unit(texels >> 8 & 255u, 255), fx_unit(texels >> 16 & 255u, 255),
                       fx_unit(texels >> 24, 255)}};
}

FX_INLINE fx_color fx_texel(fx_image image, fx_int x, fx_int y) { return fx_unpack(fx_fetch_clamped(image.source, x, y)); }

/// The colours from (x, y) rightwards.
FX_INLINE fx_color fx_row_of(fx_image image, int32_t x, int32_t y) {
    if (FX_RARELY(x < 0 || x + FX_LANES - 1 > (int32_t)image.inner_width || (uint32_t)y > image.inner_height))
        return fx_texel(image, x + fx_lane_numbers, y);
    return fx_unpack(fx_load_row(image.texels + y * image.stride + x));
}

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

FX_OUTLINE void fx_write_within(const stitchfx_tile *tile, int32_t x, int32_t y, fx_uint pixels) {
    if (y < 0 || y >= tile->height) return;
    uint32_t *row = (uint32_t *)(tile->pixels + y * tile->stride);
#pragma nounroll
    FX_EACH_LANE if (x + lane >= 0 && x + lane < tile->width) row[x + lane] = pixels[lane];
}

/// Writes `count` rows of lanes from (x, y) in the tile, leaving out what falls outside it.
FX_INLINE void fx_write_block(const stitchfx_tile *tile, int32_t x, int32_t y, const fx_uint *rows, int count) {
    if (FX_RARELY(x < 0 || y < 0 || x + FX_LANES > tile->width || y + count > tile->height)) {
#pragma unroll
        for (int row = 0; row < count; row++) fx_write_within(tile, x, y + row, rows[row]);
        return;
    }
    ptrdiff_t stride = tile->stride;
    uint8_t *first = tile->pixels + y * stride + x * 4;
#pragma unroll
    for (int row = 0; row < count; row++) __builtin_memcpy(first + row * stride, &rows[row], sizeof(fx_uint));
}
