// The IR's simple operations, where GLSL's own are undefined for some operands, or approximate.

#define FX_INFINITY uintBitsToFloat(0x7f800000u)
#define FX_NAN uintBitsToFloat(0x7fc00000u)
/// Adding this leaves a small number's nearest integer in the low bits.
#define FX_ROUNDER 12582912.0

// NMin and NMax, in which a NaN loses to a number.
spirv_instruction(set = "GLSL.std.450", id = 79) float fx_minimum(float a, float b);
spirv_instruction(set = "GLSL.std.450", id = 80) float fx_maximum(float a, float b);

float fx_saturate(float x) { return fx_minimum(fx_maximum(x, 0.0), 1.0); }
uint fx_sign_bit(float x) { return floatBitsToUint(x) & 0x80000000u; }
float fx_flip_sign(float x, uint sign_bit) { return uintBitsToFloat(floatBitsToUint(x) ^ sign_bit); }
float fx_two_to(int power) { return intBitsToFloat((power + 127) << 23); }

precise float fx_multiply_add(float a, float b, float c) {
#if FX_PORTABLE
    return a * b + c;
#else
    return fma(a, b, c);
#endif
}

// MARK: Division and roots

precise float fx_mended_quotient(float quotient, float a, float b, float reciprocal) {
    return fma(fma(-quotient, b, a), reciprocal, quotient);
}

/// A GPU multiplies by an approximate reciprocal, so that `floor(6.0 / 3.0)` may be 1. Newton's method mends that.
precise float fx_divide(float a, float b) {
    if (fx_divides_exactly) return a / b;
    // Keeps the reciprocal among the normal floats, and the remainder too if the last place has to be right.
    float scale = abs(b) > 1e37 ? 0.25 : FX_PORTABLE == 1 && abs(a) < 1e-25 && abs(b) < 1e15 ? fx_two_to(64) : 1.0;
    a *= scale, b *= scale;
    float reciprocal = 1.0 / b, guess = a * reciprocal, quotient = fx_mended_quotient(guess, a, b, reciprocal);
#if FX_PORTABLE
    quotient = fx_mended_quotient(quotient, a, b, fx_mended_quotient(reciprocal, 1.0, b, reciprocal));
#endif
    return abs(quotient) > 0.0 ? quotient : guess;
}

/// For a pixel's centre, which like the scale is finite and not zero.
precise float fx_in_points(float pixels) {
    if (fx_divides_exactly || FX_PORTABLE == 1) return fx_divide(pixels, frame.scale);
    return fx_mended_quotient(pixels * (1.0 / frame.scale), pixels, frame.scale, 1.0 / frame.scale);
}

precise float fx_mended_root(float x) {
    float reciprocal = inversesqrt(x), root = x * reciprocal;
    return fma(fma(-root, root, x), 0.5 * reciprocal, root);
}

/// A GPU's own root may be off in the last place. Mending that too would slow a ray marcher by a quarter.
precise float fx_square_root(float x) {
    if (fx_divides_exactly || FX_PORTABLE == 0) return sqrt(x);
    // From 2^-101 up, what the first guess leaves over is a normal float.
    [[dont_flatten]] if (floatBitsToUint(x) - 0x0d000000u < 0x72800000u) return fx_mended_root(x);
    return x > 0.0 && x < 1.0 ? fx_mended_root(x * fx_two_to(64)) * fx_two_to(-32) : sqrt(x);
}

// MARK: Halves

precise float fx_round_to_half(float x) {
    // A zero that the driver cannot see keeps it from cancelling the two conversions.
    if (fx_converts_safely) return unpackHalf2x16(packHalf2x16(vec2(x, 0.0)) ^ frame.two >> 2).x;
    // A sum with a number 2^13 times as large keeps 11 bits.
    float size = abs(x);
    float large = max(uintBitsToFloat(floatBitsToUint(size) & 0x7f800000u), fx_two_to(-14)) * 8192.0;
    return fx_flip_sign(isnan(x) ? size : size >= 65520.0 ? FX_INFINITY : size + large - large, fx_sign_bit(x));
}

uint fx_to_half_bits(float x) {
    float size = abs(fx_round_to_half(x));
    uint bits = size < fx_two_to(-14) ? uint(size * fx_two_to(24)) : (floatBitsToUint(size) >> 13) - (112u << 10);
    return (isnan(x) ? 0x7e00u : isinf(size) ? 0x7c00u : bits) | fx_sign_bit(x) >> 16;
}

float fx_from_half_bits(uint bits) {
    uint rest = bits & 0x7fffu, normal = (rest << 13) + ((rest < 0x7c00u ? 112u : 224u) << 23);
    return fx_flip_sign(rest < 0x400u ? float(rest) * fx_two_to(-24) : uintBitsToFloat(normal), (bits & 0x8000u) << 16);
}

// MARK: Integers

#define FX_INTEGER(name, type, lowest, limit, is_safe)                                                                 \
    type fx_divide(type a, type b) {                                                                                   \
        bool overflows = lowest != type(0) && a == lowest && b == type(-1);                                            \
        return a / (b == type(0) || overflows ? type(1) : b);                                                          \
    }                                                                                                                  \
    type fx_remainder(type a, type b) { return b == type(0) ? type(0) : a - fx_divide(a, b) * b; }                     \
    type fx_float_to_##name(float x) {                                                                                 \
        if (is_safe) return type(x);                                                                                   \
        return x >= fx_two_to(limit) ? ~lowest : type(isnan(x) ? 0.0 : fx_maximum(x, float(lowest)));                  \
    }
FX_INTEGER(int, int, int(0x80000000u), 31, fx_converts_safely)
FX_INTEGER(uint, uint, 0u, 32, fx_converts_safely)
#if FX_INT64
FX_INTEGER(long, int64_t, int64_t(0x8000000000000000ul), 63, false)
FX_INTEGER(ulong, uint64_t, 0ul, 64, false)
#endif

#if FX_QUADS
precise float fx_derivative_x(float x) {
    float other = subgroupQuadSwapHorizontal(x);
    return (gl_LocalInvocationID.x & 1u) == 0u ? other - x : x - other;
}

precise float fx_derivative_y(float x) {
    float other = subgroupQuadSwapVertical(x);
    return (gl_LocalInvocationID.x & 2u) == 0u ? other - x : x - other;
}
#endif
