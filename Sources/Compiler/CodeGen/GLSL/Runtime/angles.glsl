// Sine, cosine and arctangent, by the same polynomials as on the CPU. A GPU's own sine is good to only 2^-11, and only
// near zero, which would change every noise that is hashed with it.

/// The bits of 1 / 2π, after a word of zeros.
uint fx_turn_bits(int word) {
    return word < 4 ? (word < 2 ? (word < 1 ? 0u : 0x28be60dbu) : (word < 3 ? 0x9391054au : 0x7f09d5f4u))
                    : (word < 6 ? (word < 5 ? 0x7d4d3770u : 0x36d8a566u) : (word < 7 ? 0x4f10e410u : 0x7f9458eau));
}

/// 32 of those bits, starting at bit `first`.
uint fx_turn_window(int first) {
    return fx_turn_bits(first >> 5) << (first & 31) | fx_turn_bits((first >> 5) + 1) >> 1 >> (~first & 31);
}

// 64-bit numbers, with the high word in y.
uvec2 fx_wide_sum(uvec2 a, uint b) { return uvec2(a.x + b, a.y + uint(a.x + b < b)); }
uvec2 fx_wide_negation(uvec2 a) { return fx_wide_sum(~a, 1u); }

/// Payne-Hanek range reduction: an angle within a quarter turn of zero with the sine of `x` plus `phase` / 2^32 turns.
precise float fx_reduce_large_angle(float x, uint phase) {
    uint bits = floatBitsToUint(x), significand = bits & 0x7fffffu | 0x800000u;
    // Earlier bits of 1 / 2π give whole turns.
    int first = int(bits >> 23 & 255u) - 150 + 32;
    uvec2 turns = fx_wide_sum(fx_wide_product(significand, fx_turn_window(first + 32)),
                              fx_wide_product(significand, fx_turn_window(first + 64)).y);
    turns.y += significand * fx_turn_window(first);
    if (x < 0.0) turns = fx_wide_negation(turns);
    turns.y += phase;
    uint sign_bit = turns.y & 0x80000000u;
    turns.y ^= sign_bit;
    if (turns.y >= 0x40000000u) turns = fx_wide_negation(turns) + uvec2(0u, 0x80000000u);
    // Times π / 4, and then rounded once.
    uvec2 angle = fx_wide_sum(fx_wide_product(turns.y, 0xc90fdaa2u), fx_wide_product(turns.y, 0x2168c234u).y);
    angle = fx_wide_sum(angle, fx_wide_product(turns.x, 0xc90fdaa2u).y);
    int shift = 31 - fx_highest_bit(angle.y | 1u);
    float magnitude = float(angle.y << shift | angle.x >> 1 >> (31 - shift) | 1u) * fx_two_to(-29 - shift);
    return isinf(x) ? FX_NAN : fx_flip_sign(magnitude, sign_bit);
}

precise float fx_sine_wave(float x, bool is_cosine) {
    float shifted = FX_KEEP(is_cosine ? FX_KEEP(fx_multiply_add(x, FX_1_OVER_PI, 0.5)) + FX_ROUNDER
                                      : fx_multiply_add(x, FX_1_OVER_PI, FX_ROUNDER));
    float halves = FX_KEEP(is_cosine ? FX_KEEP(shifted - FX_ROUNDER) - 0.5 : shifted - FX_ROUNDER);
    float r = FX_FUSES ? FX_REDUCE_FUSED(fma, x, halves) : FX_REDUCE_UNFUSED(FX_KEEP, x, halves);
    // Flips the sign for an odd count of half turns. An add does that as an xor would, and combines with the shift.
    r = uintBitsToFloat(floatBitsToUint(r) + (floatBitsToUint(shifted) << 31));
    bool is_large = abs(x) > FX_ANGLE_LIMIT, is_near_peak = abs(r) > 1.57078;
    FX_BRANCH if (is_large || is_near_peak) {
        if (is_large) r = fx_reduce_large_angle(x, is_cosine ? 0x40000000u : 0u);
        // At a multiple of π / 2 in the first ten turns, an angle for which the polynomial gives exactly 1.
        if (abs(x) < 63.0 && abs(abs(r) - FX_PI / 2.0) <= abs(x) * fx_two_to(-22))
            r = fx_flip_sign(FX_PEAK_ANGLE, fx_sign_bit(r));
    }
    float square = r * r;
    return fx_multiply_add(FX_SINE_POLYNOMIAL(square), square * r, r);
}

float fx_sin(float x) { return fx_sine_wave(x, false); }
float fx_cos(float x) { return fx_sine_wave(x, true); }

precise float fx_atan2(float y, float x) {
    float across = abs(x), up = abs(y);
    bool is_steep = up > across;
    float t = fx_divide(is_steep ? across : up, is_steep ? up : across);
    // 0 / 0 and ∞ / ∞ have angles.
    if (up == across) t = up == 0.0 ? 0.0 : 1.0;
    float s = t * t;
    float angle = fx_multiply_add(FX_ATAN_POLYNOMIAL(s), s * t, t);
    if (is_steep) angle = FX_PI / 2.0 - angle;
    return fx_flip_sign(floatBitsToInt(x) < 0 ? FX_PI - angle : angle, fx_sign_bit(y));
}
