// The parts of maths.h that kernels call, and do not inline.
#pragma once

FX_INLINE fx_double fx_without_whole_turns(fx_double turns) {
    fx_long is_fractional = __builtin_elementwise_abs(turns) < 0x1p51;
    return (fx_double)((fx_long)(turns - (turns + 0x1.8p52 - 0x1.8p52)) & is_fractional);
}

fx_float fx_reduce_large_angle(fx_float x, double phase) {
    // 1 / 2π in pieces of 28 bits, so that each product with a float is exact.
    static const double pieces[] = {0x1.45f3068p-3,   0x1.727220ap-29,  0x1.29fc274p-58, 0x1.7d1f534p-86,
                                    0x1.bb81b68p-115, 0x1.14acc9ep-141, 0x1.0e4107p-172};
    fx_double wide = FX_CONVERT(x, fx_double), turns = phase;
    for (int piece = 0; piece < 7; piece++) turns += fx_without_whole_turns(wide * pieces[piece]);
    fx_double halves = fx_without_whole_turns(turns) * 2.0, whole = halves + 0x1.8p52 - 0x1.8p52;
    fx_float angle = FX_CONVERT((halves - whole) * (1.0 - 2.0 * whole * whole) * 3.141592653589793, fx_float);
    return angle + (x - x);  // NaN for an infinite x
}

fx_float fx_shorten_division(fx_float a, fx_float b) {
    for (fx_bool is_long; fx_any(is_long = fx_is_long_division(a, b));) {
        fx_float step = (fx_float)((((fx_uint)a & 0x7f800000u) - (20u << 23)) | ((fx_uint)b & 0x007fffffu));
        a = fx_select(is_long, fx_short_remainder(a, step), a);
    }
    return a;
}

#define FX_DEFINE_CALLS(name, ...)                                                                                     \
    fx_float fx_##name##_call(fx_float a, fx_float b) { return fx_##name(__VA_ARGS__); }                               \
    float fx_##name##_scalar(float a, float b) { return fx_##name##_call(a, b)[0]; }
FX_EACH_HEAVY_FUNCTION(FX_DEFINE_CALLS)
