// The IR's simple operations, where GLSL's own are undefined for some operands, or approximate.

#define FX_INFINITY uintBitsToFloat(0x7f800000u)
#define FX_NAN uintBitsToFloat(0x7fc00000u)

float fx_saturate(float x) { return fx_minimum(fx_maximum(x, 0.0), 1.0); }
uint fx_sign_bit(float x) { return floatBitsToUint(x) & 0x80000000u; }
float fx_flip_sign(float x, uint sign_bit) { return uintBitsToFloat(floatBitsToUint(x) ^ sign_bit); }
float fx_two_to(int power) { return intBitsToFloat((power + 127) << 23); }

#include "products.glsl"

#include "quotients.glsl"

// MARK: Halves

precise float fx_round_to_half(float x) {
    // A zero that the driver cannot see keeps it from cancelling the two conversions.
    if (fx_converts_safely) return unpackHalf2x16(packHalf2x16(vec2(x, 0.0)) ^ frame.two >> 2).x;
    // A sum with a number 2^13 times as large keeps 11 bits.
    float magnitude = abs(x);
    float large = max(uintBitsToFloat(floatBitsToUint(magnitude) & 0x7f800000u), fx_two_to(-14)) * 8192.0;
    float rounded = magnitude >= 65520.0 ? FX_INFINITY : FX_KEEP(magnitude + large) - large;
    return fx_flip_sign(isnan(x) ? magnitude : rounded, fx_sign_bit(x));
}

uint fx_to_half_bits(float x) {
    float magnitude = abs(fx_round_to_half(x));
    uint normal = (floatBitsToUint(magnitude) >> 13) - (112u << 10);
    uint bits = magnitude < fx_two_to(-14) ? uint(magnitude * fx_two_to(24)) : normal;
    return (isnan(x) ? 0x7e00u : isinf(magnitude) ? 0x7c00u : bits) | fx_sign_bit(x) >> 16;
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
    type name(float x) {                                                                                               \
        if (is_safe) return type(x);                                                                                   \
        return x >= fx_two_to(limit) ? ~lowest : type(isnan(x) ? 0.0 : fx_maximum(x, float(lowest)));                  \
    }
FX_INTEGER(fx_float_to_int, int, int(0x80000000u), 31, fx_converts_safely)
FX_INTEGER(fx_float_to_uint, uint, 0u, 32, fx_converts_safely)
#if FX_INT64
FX_INTEGER(fx_float_to_long, int64_t, int64_t(0x8000000000000000ul), 63, false)
FX_INTEGER(fx_float_to_ulong, uint64_t, 0ul, 64, false)
#endif
