// Cell tables: results that follow from up to three whole numbers, the keys, kept for a window of cells with a lane for each.
// A pixel's keys give its place in the window. The keys found there are then compared with its own, bit for bit, so no
// result depends on where the window lies.
#pragma once

typedef struct {
    /// What the results were made for: the slot, and the uniform values that they depend on.
    uint32_t tags[5];
    /// How many blocks in a row no window could hold.
    uint32_t failures;
    int32_t origin[3];
    fx_uint keys[3];
} fx_cell_window;

/// A kernel's array of these ends in room for a block that no window holds: each row's results in turn.
#define FX_DEFINE_CELL_TABLE                                                                                           \
    typedef struct {                                                                                                   \
        fx_cell_window window;                                                                                         \
        fx_uint results[FX_CELL_RESULTS];                                                                              \
    } fx_cell_table;
#define FX_DECLARE_CELLS                                                                                               \
    fx_cell_table cells[FX_CELL_SLOTS + 4];                                                                            \
    for (int slot = 0; slot < FX_CELL_SLOTS; slot++) cells[slot].window = (fx_cell_window){0};

/// The first bit of a place that a key sets. The keys share the bits evenly, and the first get any that are left.
FX_INLINE int fx_cell_shift(int key, int count) {
    int bits = __builtin_ctz(FX_LANES);
    return key * (bits / count) + (key < bits % count ? key : bits % count);
}

/// Only the low bits count. `floats` has a bit for each key that is a float.
FX_INLINE fx_int fx_cell_place(int count, int floats, fx_uint a, fx_uint b, fx_uint c) {
    const fx_uint keys[] = {a, b, c};
    fx_float sum = FX_ROUNDER;
    fx_int place = 0;
#pragma unroll
    for (int key = 0; key < count; key++) {
        if (floats >> key & 1) sum = fx_multiply_add((fx_float)keys[key], (float)(1 << fx_cell_shift(key, count)), sum);
        else place += (fx_int)keys[key] << fx_cell_shift(key, count);
    }
    if (floats) place += (fx_int)sum;
    return FX_LANES == 4 ? place & 3 : place;
}
#define FX_CELL_PLACE1(floats, a) fx_cell_place(1, floats, a, 0, 0)
#define FX_CELL_PLACE2(floats, a, b) fx_cell_place(2, floats, a, b, 0)
#define FX_CELL_PLACE3(floats, a, b, c) fx_cell_place(3, floats, a, b, c)

/// Has a bit set in each lane whose cell is not in the window.
#define FX_CELL_MISS(window, place, key, wanted) (fx_read_short(&(window).keys[key], place) ^ (wanted))
#define FX_CELL_MISSES1(window, place, a) FX_CELL_MISS(window, place, 0, a)
#define FX_CELL_MISSES2(window, place, a, b) (FX_CELL_MISSES1(window, place, a) | FX_CELL_MISS(window, place, 1, b))
#define FX_CELL_MISSES3(window, place, a, b, c) (FX_CELL_MISSES2(window, place, a, b) | FX_CELL_MISS(window, place, 2, c))

/// Moves the window over `wanted`, which has each row's keys in turn. If no window holds them all, it changes no key.
FX_SHARED(int, fx_move_window, fx_cell_window *window, const fx_uint *wanted, int count, int rows, int floats);
