// Exponentials and logarithms by the CPU's polynomials, and C's remainder.

/// 2^(whole + f), for a whole from -127 to 128 and f from 0 to 1.
precise float fx_power_of_two(float whole, float f) {
    return FX_EXP2_POLYNOMIAL(f) * uintBitsToFloat(floatBitsToUint(whole + (FX_ROUNDER + 127.0)) << 23);
}

/// Unlike `clamp`, this is defined for NaN.
float fx_clamp_keeping_nan(float x, float low, float high) { return x < low ? low : x > high ? high : x; }

precise float fx_exp2(float given) {
    if (fx_raises_finely && FX_PORTABLE == 0) return exp2(given);
    float x = fx_clamp_keeping_nan(given, -127.0, 128.0), whole = floor(x);
    return fx_power_of_two(whole, x - whole);
}

precise float fx_exp(float given) {
    if (fx_raises_finely && FX_FUSES) {
        // Corrects for the product's rounding error by a factor near 1, which saturating keeps finite.
        float power = given * FX_LOG2_E, lost = fma(power, 1.90465421e-09, fma(power, -FX_LN_2, given));
        return exp2(power) * (fx_saturate(lost + 0.5) + 0.5);
    }
    float x = fx_clamp_keeping_nan(given, -88.0, 89.0), whole = floor(x * FX_LOG2_E);
    return fx_power_of_two(whole, FX_REDUCE_BY_LN_2(x, whole) * FX_LOG2_E);
}

/// The logarithm of a number that is not negative.
precise float fx_log2_of_magnitude(float x) {
    // Splits x into a power of two and a factor from √½ to √2.
    int exponent = (floatBitsToInt(x) - FX_SQRT_HALF_BITS) >> 23;
    float f = intBitsToFloat(floatBitsToInt(x) - (exponent << 23)) - 1.0, square = f * f;
    float result = fx_multiply_add(FX_LOG2_POLYNOMIAL(f, square), f, float(exponent));
    return x == 0.0 ? -FX_INFINITY : x < FX_INFINITY ? result : x;
}

float fx_log2(float x) { return mix(fx_log2_of_magnitude(x), FX_NAN, x < 0.0); }
precise float fx_log(float x) { return fx_log2(x) * FX_LN_2; }

precise float fx_power_by_logarithm(float x, float y) {
    float magnitude = abs(x), result = fx_exp2(y * fx_log2_of_magnitude(magnitude));
    bool is_fraction = floor(y) != y, is_odd = !is_fraction && floor(y * 0.5) != y * 0.5;
    if (x == 1.0 || x == -1.0 && !is_fraction) result = 1.0;
    result = fx_flip_sign(result, is_odd ? fx_sign_bit(x) : 0u);
    return x < 0.0 && magnitude < FX_INFINITY && is_fraction ? FX_NAN : result;
}

/// For a count from 0 to 15.
precise float fx_integer_power(float x, int count) {
    float product = (count & 8) != 0 ? x : 1.0;
    product = product * product * ((count & 4) != 0 ? x : 1.0);
    product = product * product * ((count & 2) != 0 ? x : 1.0);
    return product * product * ((count & 1) != 0 ? x : 1.0);
}

precise float fx_power(float x, float y) {
    float result = fx_power_by_logarithm(x, y);
    FX_BRANCH if (floor(y) == y && abs(y) <= 15.0) {
        float product = fx_integer_power(x, int(abs(y)));
        // A product that was flushed to zero may still have a finite reciprocal.
        result = y >= 0.0 ? product : abs(product) > 0.0 ? fx_divide(1.0, product) : result;
    } else if (y == 0.5) {
        result = x == -FX_INFINITY ? FX_INFINITY : fx_square_root(x);
    }
    return result;
}

/// a × b modulo m, from -m / 2 to m / 2, without 64-bit integers. Floats estimate the quotient, which leaves a
/// remainder that fits an int, and then estimate it again.
int fx_times_modulo(int a, int b, int m, float reciprocal) {
    int rest = a * b - int(float(a) * float(b) * reciprocal) * m;
    return rest - int(roundEven(float(rest) * reciprocal)) * m;
}

/// The remainder of two finite magnitudes, where a >= b, by modular exponentiation on their significands. It is
/// unrolled, since lavapipe takes minutes to compile the dozens of loops that a noise function would have.
precise float fx_long_remainder(float a, float b) {
    int significand = floatBitsToInt(a) & 0x7fffff | 0x800000, m = floatBitsToInt(b) & 0x7fffff | 0x800000;
    int steps = (floatBitsToInt(a) >> 23) - (floatBitsToInt(b) >> 23), power = 1 << (steps >> 4 & 15);
    float reciprocal = 1.0 / float(m);
    power = fx_times_modulo(power, power * (1 + (steps >> 3 & 1)), m, reciprocal);
    power = fx_times_modulo(power, power * (1 + (steps >> 2 & 1)), m, reciprocal);
    power = fx_times_modulo(power, power * (1 + (steps >> 1 & 1)), m, reciprocal);
    power = fx_times_modulo(power, power * (1 + (steps & 1)), m, reciprocal);
    int rest = fx_times_modulo(significand, power, m, reciprocal);
    rest += rest < 0 ? m : 0;
    return float(rest) * fx_two_to(-23) * uintBitsToFloat(floatBitsToUint(b) & 0x7f800000u);
}

precise float fx_remainder(float x, float y) {
    float a = abs(x), b = abs(y), rest;
    FX_BRANCH if (fx_fuses && a < b * 1048576.0 && b > 1e-20 && b < 1e30) {
        // The quotient is approximate, but what its nearest integer leaves is exact and within b either way.
        rest = fma(-roundEven(a * (1.0 / b)), b, a);
        rest = a < b ? a : rest < 0.0 ? rest + b : rest;
    } else {
        rest = !(a < FX_INFINITY && b > 0.0) ? FX_NAN : a < b ? a : fx_long_remainder(a, b);
    }
    return fx_flip_sign(rest, fx_sign_bit(x));
}
