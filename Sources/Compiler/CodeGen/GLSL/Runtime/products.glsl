// Multiply-adds. Vulkan lets `fma` round twice, so it is used only on a device that is known to fuse it.

#define FX_FUSES (fx_fuses && FX_PORTABLE == 0)

precise float fx_multiply_add(float a, float b, float c) {
    return FX_FUSES ? fma(a, b, c) : (FX_PORTABLE == 1 ? FX_KEEP(a * b) : a * b) + c;
}

/// The rounding error of `product`, which is a × b, by Dekker's method: halves of 12 bits multiply exactly.
precise float fx_product_error(float a, float b, float product) {
    vec2 high = uintBitsToFloat(floatBitsToUint(vec2(a, b)) & 0xfffff000u), low = FX_KEEP(vec2(a, b) - high);
    return FX_KEEP(FX_KEEP(FX_KEEP(high.x * high.y - product) + high.x * low.y) + low.x * high.y) + low.x * low.y;
}

/// The rounding error of `sum`, which is a + b, by Knuth's two-sum.
precise float fx_sum_error(float a, float b, float sum) {
    float part = FX_KEEP(sum - a);
    return FX_KEEP(a - FX_KEEP(sum - part)) + FX_KEEP(b - part);
}

/// a × b + c rounded once, for numbers whose errors neither overflow nor underflow.
precise float fx_emulated_fma(float a, float b, float c) {
    float product = FX_KEEP(a * b), sum = FX_KEEP(product + c);
    float first = FX_KEEP(fx_product_error(a, b, product)), second = FX_KEEP(fx_sum_error(product, c, sum));
    // The errors' own sum is rounded to odd, so that rounding it again does no harm.
    float rest = FX_KEEP(first + second), lost = fx_sum_error(first, second, rest);
    uint odd = (floatBitsToUint(rest) - uint(lost < 0.0 != rest < 0.0)) | 1u;
    return sum + (lost == 0.0 ? rest : uintBitsToFloat(odd));
}

/// From -127 for zero to 128 for an infinity or a NaN.
int fx_exponent(float x) { return (floatBitsToInt(x) >> 23 & 255) - 127; }
float fx_with_exponent(float x, int exponent) {
    return uintBitsToFloat(floatBitsToUint(x) & 0x807fffffu | uint(exponent + 127) << 23);
}

/// a × b + c, rounded once on every device.
precise float fx_fused_multiply_add(float a, float b, float c) {
    if (fx_fuses) return fma(a, b, c);
    ivec3 exponents = ivec3(fx_exponent(a), fx_exponent(b), fx_exponent(c));
    // Works near 1 and scales back. Far below the product, only the addend's sign counts.
    int scale = exponents.x + exponents.y, gap = exponents.z - scale;
    float addend = exponents.z == -127 ? 0.0 : fx_with_exponent(c, clamp(gap, -60, 60));
    float scaled = fx_emulated_fma(fx_with_exponent(a, 0), fx_with_exponent(b, 0), addend);
    int exponent = fx_exponent(scaled) + scale;
    float result = exponent > 127 ? scaled * FX_INFINITY : fx_with_exponent(scaled, exponent);
    result = scaled == 0.0 || exponent < -126 ? 0.0 : result;
    result = exponents.z == 128 || exponents.z > -127 && gap > 60 ? c : result;
    // With a factor that is zero, infinite or NaN, the product is exact.
    return min(exponents.x, exponents.y) == -127 || max(exponents.x, exponents.y) == 128 ? a * b + c : result;
}
