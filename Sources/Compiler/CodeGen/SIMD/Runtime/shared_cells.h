// The part of cells.h that kernels call.
#pragma once

FX_INLINE int fx_move_window_of(fx_cell_window *window, const fx_uint *wanted, int count, int rows, int floats) {
    int32_t origin[3];
    fx_uint corner = 0;
#pragma unroll
    for (int key = 0; key < count; key++) {
        fx_int low = INT32_MAX, high = INT32_MIN;
        fx_uint inexact = 0;
        for (int row = 0; row < rows; row++) {
            fx_uint bits = wanted[row * count + key];
            fx_int whole = (fx_int)bits;
            if (floats >> key & 1) {
                // A float that is large, or a negative zero, has no place.
                whole = fx_nearest_int(fx_lesser(fx_greater((fx_float)bits, -0x1p18f), 0x1p18f));
                inexact |= FX_BITS(FX_CONVERT(whole, fx_float)) ^ bits;
            }
            low = fx_minimum(low, whole), high = fx_maximum(high, whole);
        }
        int32_t least = __builtin_reduce_min(low), most = __builtin_reduce_max(high);
        uint32_t last = (1 << (fx_cell_shift(key + 1, count) - fx_cell_shift(key, count))) - 1;
        if ((uint32_t)(most - least) > last || fx_any_bit(inexact)) return 0;
        // It moves as far as it can, since the next blocks are likely to go on the same way.
        int32_t old = window->origin[key];
        origin[key] = least < old ? most - last : most > (int32_t)(old + last) ? least : old;
        corner += (uint32_t)origin[key] << fx_cell_shift(key, count);
    }
#pragma unroll
    for (int key = 0; key < count; key++) {
        fx_uint offset = ((fx_uint)fx_lane_numbers - corner) & ((1u << fx_cell_shift(key + 1, count)) - 1);
        fx_int whole = (fx_int)(offset >> fx_cell_shift(key, count)) + (window->origin[key] = origin[key]);
        window->keys[key] = floats >> key & 1 ? FX_BITS(FX_CONVERT(whole, fx_float)) : (fx_uint)whole;
    }
    return 1;
}

int fx_move_window(fx_cell_window *window, const fx_uint *wanted, int count, int rows, int floats) {
    // Cells as small as pixels never fit, so after a few failures it seldom tries.
    if (++window->failures > 3 && window->failures % 16) return 0;
    int fits = count == 1   ? fx_move_window_of(window, wanted, 1, rows, floats)
               : count == 2 ? fx_move_window_of(window, wanted, 2, rows, floats)
                            : fx_move_window_of(window, wanted, 3, rows, floats);
    if (fits) window->failures = 0;
    return fits;
}
