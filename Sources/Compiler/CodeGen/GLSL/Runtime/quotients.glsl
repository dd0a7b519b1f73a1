// Division and square roots. A GPU's own are approximate, so `floor(6.0 / 3.0)` may be 1. Newton's method refines them.

/// One Newton step toward a / b from a close quotient. It needs the remainder to be exact.
precise float fx_refined_quotient(float quotient, float a, float b, float reciprocal) {
    if (fx_fuses || FX_PORTABLE == 1)
        return fx_fused_multiply_add(fx_fused_multiply_add(-quotient, b, a), reciprocal, quotient);
    float product = FX_KEEP(quotient * b);
    return (FX_KEEP(a - product) - fx_product_error(quotient, b, product)) * reciprocal + quotient;
}

precise float fx_divide(float a, float b) {
    if (fx_divides_exactly) return a / b;
    // Keeps the reciprocal among the normal floats, and the remainder too if the last place has to be right.
    bool is_tiny = min(abs(a), abs(b)) < 1e-23 && max(abs(a), abs(b)) < 1e15;
    float scale = abs(b) > 1e37 ? 0.25 : !FX_FUSES && is_tiny ? fx_two_to(64) : 1.0;
    a *= scale, b *= scale;
    float reciprocal = 1.0 / b, guess = FX_KEEP(a * reciprocal);
    float quotient = fx_refined_quotient(guess, a, b, reciprocal);
#if FX_PORTABLE
    quotient = fx_refined_quotient(quotient, a, b, fx_refined_quotient(reciprocal, 1.0, b, reciprocal));
#endif
    return FX_IS_NUMBER(quotient) && abs(quotient) > 0.0 ? quotient : guess;
}

/// Divides a pixel's centre by the scale. Both are finite and not zero, so no special case is needed.
precise float fx_in_points(float pixels) {
    if (fx_divides_exactly || FX_PORTABLE == 1) return fx_divide(pixels, frame.scale);
    return fx_refined_quotient(FX_KEEP(pixels * (1.0 / frame.scale)), pixels, frame.scale, 1.0 / frame.scale);
}

precise float fx_refined_root(float x) {
    float reciprocal = inversesqrt(x), root = FX_KEEP(x * reciprocal);
    return fx_fused_multiply_add(fx_fused_multiply_add(-root, root, x), 0.5 * reciprocal, root);
}

precise float fx_exact_square_root(float x) {
    if (fx_divides_exactly) return sqrt(x);
    // From 2^-101 up, the first guess's residual is a normal float.
    FX_BRANCH if (floatBitsToUint(x) - 0x0d000000u < 0x72800000u) return fx_refined_root(x);
    return x > 0.0 && x < 1.0 ? fx_refined_root(x * fx_two_to(64)) * fx_two_to(-32) : sqrt(x);
}

/// A GPU's own root may be off in the last place. Refining every one would slow a ray marcher by a quarter.
precise float fx_square_root(float x) { return FX_PORTABLE == 1 ? fx_exact_square_root(x) : sqrt(x); }
