// Bilinear sampling. Fetching is the main cost, so it takes the cheapest route that the lanes allow: a whole block,
// whole rows, pairs of texels, or single clamped texels. All feed one integer filter, and so give the same bits.
#pragma once

#define FX_MAX_ROWS 4
#define FX_EACH_PAIR _Pragma("unroll") for (int pair = 0; pair < 2; pair++) if (pairs >> pair & 1)

/// Each lane's two channels side by side.
typedef uint16_t fx_shorts FX_VECTOR(FX_LANES * 2);

/// In 256ths of a texel, from the first texel's centre.
FX_INLINE fx_int fx_fixed(fx_float pixels) { return fx_nearest_int(fx_multiply_add(pixels, 256.0f, -128.0f)); }

// MARK: Filtering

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

FX_INLINE fx_shorts fx_right_weight(fx_int u) { return (fx_shorts)((u & 255) | (u & 255) << 16); }
FX_INLINE fx_shorts fx_down_weight(fx_int v) { return (fx_shorts)((v & 255) << 8 | v << 24); }

FX_INLINE fx_shorts fx_blend_across(fx_uint left, fx_uint right, fx_shorts weight, int pair) {
#define FX_CHANNELS(texels) (pair ? (fx_shorts)(texels) >> 8 : (fx_shorts)(texels) & (fx_shorts)255)
    return FX_CHANNELS(left) * ((fx_shorts)256 - weight) + FX_CHANNELS(right) * weight;
}

/// Equal rows come through exactly.
FX_INLINE fx_uint fx_blend_down(fx_shorts top, fx_shorts bottom, fx_shorts weight) {
    return (fx_uint)(top - fx_high_product(top, weight) + fx_high_product(bottom, weight));
}

/// `texels` are the top left and right, then the bottom left and right.
FX_INLINE void fx_filter(const fx_uint texels[4], fx_int u, fx_int v, int pairs, fx_blend *blend) {
    FX_EACH_PAIR blend->pairs[pair] =
        fx_blend_down(fx_blend_across(texels[0], texels[1], fx_right_weight(u), pair),
                      fx_blend_across(texels[2], texels[3], fx_right_weight(u), pair), fx_down_weight(v));
}

// MARK: Fetching

FX_INLINE fx_int fx_clamp_index(fx_int index, int32_t count) {
    return fx_minimum(fx_maximum(index, (fx_int)0), (fx_int)(count - 1));
}

fx_uint fx_texels(const fx_image *image, fx_int x, fx_int y) {
    const stitchfx_image *source = image->source;
    x = fx_clamp_index(x, source->width), y = fx_clamp_index(y, source->height);
    if (image->inner_height > 0) {
        // Lanes mostly lie close together in one row, and then a load and a shuffle are quicker than a gather.
        int32_t last_start = source->width - FX_LANES, start = y[0] * image->stride + (x[0] < last_start ? x[0] : last_start);
        fx_int index = y * image->stride + x;
        if (FX_LANES > 4 && last_start >= 0 && fx_all(FX_IS((fx_uint)(index - start) < FX_LANES)))
            return fx_read_short(image->texels + start, index - start);
        return fx_gather(image->texels, index);
    }
    fx_uint texels;
#pragma nounroll
    FX_EACH_LANE texels[lane] = ((const uint32_t *)(source->pixels + y[lane] * source->stride))[x[lane]];
    return texels;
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

/// Clamps a coordinate to where fixed point can hold it. That is past any image's edge, so the sample is the same.
FX_INLINE fx_float fx_clamp_coordinate(fx_float pixels) { return fx_lesser(fx_greater(pixels, -2.0f), 65536.0f); }

FX_OUTLINE void fx_sample_at_edge(const fx_image *image, fx_float x, fx_float y, int clear, fx_blend *blend) {
    fx_int u = fx_fixed(fx_clamp_coordinate(x)), v = fx_fixed(fx_clamp_coordinate(y));
    fx_uint texels[4];
#pragma unroll
    for (int corner = 0; corner < 4; corner++) {
        fx_int column = (u >> 8) + corner % 2, row = (v >> 8) + corner / 2;
        fx_bool is_clear = (FX_ALL_IF(clear & 1) & FX_IS((fx_uint)column >= (uint32_t)image->source->width)) |
                           (FX_ALL_IF(clear & 2) & FX_IS((fx_uint)row >= (uint32_t)image->source->height));
        texels[corner] = fx_select(is_clear, (fx_uint)0, fx_texels(image, column, row));
    }
    fx_filter(texels, u, v, 3, blend);
}

FX_INLINE fx_bool fx_is_inner(fx_int fixed, uint32_t count) {
    return FX_IS((fixed >> 8) >= 0) & FX_IS((fixed >> 8) < (int32_t)count);
}

FX_INLINE int fx_is_consecutive(fx_int index) { return fx_all(FX_IS(index - fx_lane_numbers == index[0])); }

// MARK: Sampling

FX_INLINE void fx_sample_pairs(const fx_image *given, const fx_float *x, const fx_float *y, int count, int clear,
                               int pairs, fx_blend *blends) {
    // All the addresses come first, so that the fetches of one row need not wait for the arithmetic of the next.
    const fx_image image = *given;
    fx_int u[FX_MAX_ROWS], v[FX_MAX_ROWS], indices[FX_MAX_ROWS];
    int is_inner[FX_MAX_ROWS], is_consecutive[FX_MAX_ROWS];
#pragma nounroll
    for (int row = 0; row < count; row++) {
        u[row] = fx_fixed(x[row]), v[row] = fx_fixed(y[row]);
        is_inner[row] = fx_all(fx_is_inner(u[row], image.inner_width) & fx_is_inner(v[row], image.inner_height));
        indices[row] = (v[row] >> 8) * image.stride + (u[row] >> 8);
        is_consecutive[row] = fx_is_consecutive(indices[row]);
    }
#pragma nounroll
    for (int row = 0; row < count; row++) {
        if (FX_UNLIKELY(!is_inner[row])) {
            fx_sample_at_edge(given, x[row], y[row], clear, &blends[row]);
            continue;
        }
        const uint32_t *index = (const uint32_t *)&indices[row];
        fx_uint texels[4];
#pragma unroll
        for (int corner = 0; corner < 4; corner += 2) {
            const uint32_t *start = image.texels + corner / 2 * (ptrdiff_t)image.stride;
            if (is_consecutive[row])
                texels[corner] = fx_load_row(start + index[0]), texels[corner + 1] = fx_load_row(start + index[0] + 1);
            else
                fx_fetch_pairs(start, index, &texels[corner], &texels[corner + 1]);
        }
        fx_filter(texels, u[row], v[row], pairs, &blends[row]);
    }
}

void fx_sample(const fx_image *image, const fx_float *x, const fx_float *y, int count, int clear, int pairs,
               fx_blend *blends) {
    if (pairs == 1) fx_sample_pairs(image, x, y, count, clear, 1, blends);
    else if (pairs == 2) fx_sample_pairs(image, x, y, count, clear, 2, blends);
    else fx_sample_pairs(image, x, y, count, clear, 3, blends);
}

void fx_prefetch_below(const fx_image *image, const fx_float *x, const fx_float *y, int count) {
    // A few blocks down, if the rows go on as they have.
    fx_int column = fx_nearest_int(x[count - 1] * 4.0f - x[0] * 3.0f), row = fx_nearest_int(y[count - 1] * 4.0f - y[0] * 3.0f);
    // The hardware prefetcher handles reads along a row.
    if (row[0] == row[FX_LANES - 1]) return;
    volatile union {
        fx_int all;
        int32_t lanes[FX_LANES];
    } index = {row * image->stride + column};
#pragma unroll
    FX_EACH_LANE __builtin_prefetch(image->texels + index.lanes[lane], 0, 2);
}

/// Samples a block that is only translated: each row of texels is the bottom of one row of samples and the top of the
/// next. A pass of a separable blur needs to blend only across or only down, and a weight of zero gives the same bits.
FX_INLINE void fx_sample_block(const uint32_t *texels, ptrdiff_t stride, fx_shorts right, int32_t v, int blends_down,
                               int count, int pairs, fx_blend *blends) {
    fx_shorts down = (fx_shorts)(uint16_t)(v << 8), above[2];
#pragma unroll
    for (int row = 0; row < FX_MAX_ROWS + blends_down; row++, texels += stride) {
        if (row >= count + blends_down) return;
        fx_uint left_texels = fx_load_row(texels), right_texels = fx_load_row(texels + 1);
        FX_EACH_PAIR {
            fx_shorts below = fx_blend_across(left_texels, right_texels, right, pair);
            if (!blends_down) blends[row].pairs[pair] = (fx_uint)below;
            else if (row > 0) blends[row - 1].pairs[pair] = fx_blend_down(above[pair], below, down);
            above[pair] = below;
        }
    }
}

FX_INLINE int fx_holds_block(const fx_image *image, int32_t u, int32_t v, int count) {
    return (u | v) >= 0 && (u >> 8) + FX_LANES <= (int32_t)image->inner_width &&
           (v >> 8) + count <= (int32_t)image->inner_height;
}

/// Whether the rows are a texel apart, from `top` down.
FX_INLINE fx_bool fx_follows_on(fx_int v, int32_t top, int count) {
    return FX_IS(v - fx_lane_numbers * 256 == top) | FX_IS(fx_lane_numbers >= count);
}

FX_INLINE fx_int fx_fixed_rows(fx_rows y) {
    fx_float first_rows = 0;
    first_rows.s0123 = y;
    return fx_fixed(first_rows);
}

FX_OUTLINE void fx_sample_unforeseen_grid(const fx_image *image, fx_float x, fx_rows y, int count, int clear, int pairs,
                                          fx_blend *blends) {
    fx_int u = fx_fixed(x), v = fx_fixed_rows(y);
    if (fx_all(FX_IS((u >> 8) - fx_lane_numbers == u[0] >> 8) & fx_follows_on(v, v[0], count)) &&
        fx_holds_block(image, u[0], v[0], count))
        return fx_sample_block(image->texels + (v[0] >> 8) * image->stride + (u[0] >> 8), image->stride,
                               fx_right_weight(u), v[0], 1, count, 3, blends);
    fx_float xs[FX_MAX_ROWS], ys[FX_MAX_ROWS];
    for (int row = 0; row < FX_MAX_ROWS; row++) xs[row] = x, ys[row] = y[row];
    fx_sample(image, xs, ys, count, clear, pairs, blends);
}

/// Fetches from where the last block says, and only checks that against `x` and `y`. So the processor need not wait for the
/// long chain of arithmetic that gives those.
void fx_sample_grid(fx_taps *taps, const fx_image *image, fx_float x, fx_rows y, int count, int clear, int pairs,
                    fx_blend *blends) {
    __auto_type offset = &taps->offsets[taps->count++ % 256];
    int32_t u = taps->u + offset->u, v = taps->v + offset->v;
    fx_int true_u = fx_fixed(x), true_v = fx_fixed_rows(y);
    if (FX_UNLIKELY(!fx_all(FX_IS(true_u - fx_lane_numbers * 256 == u) & fx_follows_on(true_v, v, count)) ||
                    !fx_holds_block(image, u, v, count))) {
        offset->u = true_u[0] - taps->u, offset->v = true_v[0] - taps->v;
        return fx_sample_unforeseen_grid(image, x, y, count, clear, pairs, blends);
    }
    const uint32_t *texels = image->texels + (v >> 8) * image->stride + (u >> 8);
    fx_shorts right = (fx_shorts)(uint16_t)(u & 255);
#define FX_BLOCK(right, blends_down, pairs) fx_sample_block(texels, image->stride, right, v, blends_down, count, pairs, blends)
    if (pairs == 1) FX_BLOCK(right, 1, 1);
    else if (pairs == 2) FX_BLOCK(right, 1, 2);
    else if ((v & 255) == 0) FX_BLOCK(right, 0, 3);
    else if ((u & 255) == 0) FX_BLOCK((fx_shorts)0, 1, 3);
    else FX_BLOCK(right, 1, 3);
}
