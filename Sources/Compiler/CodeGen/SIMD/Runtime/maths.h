// Transcendental functions as minimax polynomials. A lane's result never depends on its neighbours', so a rare path
// that one lane needs is blended in for that lane alone.
#pragma once

#include "coefficients.h"

// MARK: Sine and cosine

/// A reduced angle whose square is above this is within 2^-16 of a quarter turn.
#define FX_NEAR_PEAK 2.46735f

/// Corrects `r`, the reduced angle of `x` plus `phase` turns, in the lanes where `x` is large or at a peak.
FX_SHARED(fx_float, fx_correct_angle, fx_float x, fx_float r, double phase) __attribute__((cold, const));

FX_INLINE fx_float fx_sine_wave(fx_float x, int is_cosine) {
    fx_float shifted = is_cosine ? fx_multiply_add(x, FX_1_OVER_PI, 0.5f) + FX_ROUNDER
                                 : fx_multiply_add(x, FX_1_OVER_PI, FX_ROUNDER);
    fx_float halves = is_cosine ? shifted - FX_ROUNDER - 0.5f : shifted - FX_ROUNDER;
    fx_float r = FX_FUSES ? FX_REDUCE_FUSED(fx_multiply_add, x, halves) : FX_REDUCE_UNFUSED(, x, halves);
    r = fx_flip_sign(r, (fx_uint)shifted << 31);
    // One comparison finds both rare cases, and a sine and a cosine of one angle share its limit.
    fx_float limit = fx_choose(FX_IS(fx_abs(x) > FX_ANGLE_LIMIT), 0.0f, FX_NEAR_PEAK);
    if (FX_UNLIKELY(fx_any(FX_IS(!(r * r < limit))))) r = fx_correct_angle(x, r, is_cosine ? 0.25 : 0);
    fx_float square = r * r;
    return fx_multiply_add(FX_SINE_POLYNOMIAL(square), square * r, r);
}

FX_INLINE fx_float fx_sin(fx_float x) { return fx_sine_wave(x, 0); }
FX_INLINE fx_float fx_cos(fx_float x) { return fx_sine_wave(x, 1); }

// MARK: Exponentials and logarithms

/// 2^(whole + f), for a whole from -127 to 128 and f from 0 to 1.
FX_INLINE fx_float fx_power_of_two(fx_float whole, fx_float f) {
    return FX_EXP2_POLYNOMIAL(f) * (fx_float)((fx_uint)(whole + (FX_ROUNDER + 127)) << 23);
}

FX_INLINE fx_float fx_exp2(fx_float x) {
    x = fx_lesser(128.0f, fx_greater(-127.0f, x));
    fx_float whole = fx_floor(x);
    return fx_power_of_two(whole, x - whole);
}

FX_INLINE fx_float fx_exp(fx_float x) {
    x = fx_lesser(89.0f, fx_greater(-88.0f, x));
    fx_float whole = fx_floor(x * FX_LOG2_E);
    return fx_power_of_two(whole, FX_REDUCE_BY_LN_2(x, whole) * FX_LOG2_E);
}

/// The logarithm of a number that is not negative.
FX_INLINE fx_float fx_log2_of_magnitude(fx_float x) {
    // Splits x into a power of two and a factor from √½ to √2.
    fx_int exponent = ((fx_int)x - FX_SQRT_HALF_BITS) >> 23;
    fx_float f = (fx_float)((fx_int)x - (exponent << 23)) - 1.0f, square = f * f;
    fx_float result = fx_multiply_add(FX_LOG2_POLYNOMIAL(f, square), f, FX_CONVERT(exponent, fx_float));
    return fx_choose(FX_IS(x == 0.0f), -FX_INFINITY, fx_select(FX_IS(x < FX_INFINITY), result, x));
}

FX_INLINE fx_float fx_log2(fx_float x) { return fx_choose(FX_IS(x < 0.0f), FX_NAN, fx_log2_of_magnitude(x)); }
FX_INLINE fx_float fx_log(fx_float x) { return fx_log2(x) * FX_LN_2; }

/// x^y as 2^(y log₂ x), with C's answers for the special cases.
FX_INLINE fx_float fx_power_by_logarithm(fx_float x, fx_float y) {
    fx_float magnitude = fx_abs(x), result = fx_exp2(y * fx_log2_of_magnitude(magnitude));
    // The tests of y are apart from those of x, since y is nearly always uniform.
    fx_bool is_fraction = FX_IS(fx_floor(y) != y), is_odd = ~is_fraction & FX_IS(fx_floor(y * 0.5f) != y * 0.5f);
    result = fx_choose(FX_IS(x == 1.0f) | (FX_IS(x == -1.0f) & ~is_fraction), 1.0f, result);
    result = fx_flip_sign(result, (fx_uint)x & ((fx_uint)fx_bits_of(is_odd) & 0x80000000u));
    return fx_choose(FX_IS(x < 0.0f) & FX_IS(magnitude < FX_INFINITY) & is_fraction, FX_NAN, result);
}

/// 3^15 is the highest whole power that a float holds exactly, but for powers of two.
FX_INLINE fx_bool fx_is_small_integer(fx_float y) { return FX_IS(fx_floor(y) == y) & FX_IS(fx_abs(y) <= 15.0f); }

/// x^y where some lane's y is small and whole, or a half. It takes the steps that the optimiser does for a known y.
FX_SHARED(fx_float, fx_exact_power, fx_float x, fx_float y) __attribute__((const));

FX_INLINE fx_float fx_power(fx_float x, fx_float y) {
    if (FX_UNLIKELY(fx_any(fx_is_small_integer(y) | FX_IS(y == 0.5f)))) return fx_exact_power(x, y);
    return fx_power_by_logarithm(x, y);
}

// MARK: The rest

FX_INLINE fx_float fx_atan2(fx_float y, fx_float x) {
    fx_float across = fx_abs(x), up = fx_abs(y);
    fx_bool is_steep = FX_IS(up > across);
    fx_float t = fx_select(is_steep, across, up) / fx_select(is_steep, up, across);
    // 0 / 0 and ∞ / ∞ have angles.
    t = fx_select(FX_IS(up == across), fx_choose(FX_IS(up == 0.0f), 0.0f, 1.0f), t);
    fx_float s = t * t;
    fx_float angle = fx_multiply_add(FX_ATAN_POLYNOMIAL(s), s * t, t);
    angle = fx_select(is_steep, FX_PI / 2 - angle, angle);
    return fx_flip_sign(fx_select(FX_IS((fx_int)x < 0), FX_PI - angle, angle), fx_sign_bit(y));
}

/// a - count × b, rounded once.
FX_INLINE fx_float fx_subtract_multiple(fx_float a, fx_float b, fx_float count) {
#if FX_HAS_FMA
    return __builtin_elementwise_fma(-count, b, a);
#else
    return FX_CONVERT(FX_CONVERT(a, fx_double) - FX_CONVERT(count, fx_double) * FX_CONVERT(b, fx_double), fx_float);
#endif
}

/// The exact remainder of two magnitudes whose quotient is below 2^23.
FX_INLINE fx_float fx_short_remainder(fx_float a, fx_float b) {
    // The division may round up to one too many. The sign shows that even if what is left has been flushed to zero.
    fx_float count = fx_truncate(a / b);
    count -= fx_choose(FX_IS((fx_int)fx_subtract_multiple(a, b, count) < 0), 1.0f, 0.0f);
    return fx_select(FX_IS(a < b), a, fx_subtract_multiple(a, b, count));
}

FX_INLINE fx_bool fx_is_long_division(fx_float a, fx_float b) {
    return FX_IS(a > b * 0x1p22f) & FX_IS(a < FX_INFINITY) & FX_IS(b > 0.0f);
}

/// Takes multiples of `b` from `a`, 20 bits of the quotient at a time, until a float can hold what is left of it.
FX_SHARED(fx_float, fx_shorten_division, fx_float a, fx_float b) __attribute__((cold, const));

FX_INLINE fx_float fx_fmod(fx_float x, fx_float y) {
    fx_float a = fx_abs(x), b = fx_abs(y);
    if (FX_UNLIKELY(fx_any(fx_is_long_division(a, b)))) a = fx_shorten_division(a, b);
    return fx_flip_sign(fx_short_remainder(a, b), fx_sign_bit(x));
}

// The functions that shared.h also has out of line. A large kernel calls the `_call` forms, since inlining would take
// longer to compile than it saves. The `_scalar` forms run the same code, and so give the same bits.
#define FX_EACH_HEAVY_FUNCTION(DO)                                                                                     \
    DO(sin, a) DO(cos, a) DO(exp, a) DO(exp2, a) DO(log, a) DO(log2, a) DO(power, a, b) DO(atan2, a, b) DO(fmod, a, b)
#define FX_DECLARE_CALLS(name, ...)                                                                                    \
    FX_SHARED(fx_float, fx_##name##_call, fx_float a, fx_float b) __attribute__((const));                              \
    FX_SHARED(float, fx_##name##_scalar, float a, float b) __attribute__((const));
FX_EACH_HEAVY_FUNCTION(FX_DECLARE_CALLS)
