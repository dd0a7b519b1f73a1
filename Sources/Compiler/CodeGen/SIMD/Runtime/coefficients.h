// The constants and minimax polynomials of the maths functions, shared by the C runtime and the GLSL runtime.
//
// This file must be valid in both languages, so it holds only macros and decimal literals. Whoever includes it defines
// `fx_multiply_add`. A change to a number or to an order of evaluation changes pictures.

#define FX_PI 3.14159265358979f
#define FX_1_OVER_PI 0.31830987334251404f
#define FX_LOG2_E 1.44269504088896f
#define FX_LN_2 0.693147180559945f
/// 1.5 * 2^23. Adding it to a small number leaves the nearest integer in the low bits.
#define FX_ROUNDER 12582912.0f

/// high * x + low: one step of Horner's rule.
#define FX_HORNER(x, high, low) fx_multiply_add(high, x, low)

/// Cody-Waite range reduction, x - n * pi. The first form needs fused multiply-adds. The second has pi in pieces that
/// are short enough to multiply exactly. `keep` stops a compiler from joining them, and may be empty.
#define FX_REDUCE_FUSED(fma, x, n) fma(n, 3.43024902e-15f, fma(n, 8.74227766e-08f, fma(n, -3.14159274f, x)))
#define FX_REDUCE_UNFUSED(keep, x, n)                                                                                  \
    (keep(keep(x - n * 3.140625f) - n * 0.000967025757f) - keep(keep(n * 6.27711415e-07f) + n * 1.21542013e-10f))
/// The largest angle that the form in use reduces accurately.
#define FX_ANGLE_LIMIT (FX_FUSES ? 1e6f : 8192.0f)
/// The float just below pi / 2, where the sine's polynomial gives exactly 1, fused or not.
#define FX_PEAK_ANGLE 1.57079625f

/// (sin r - r) / r^3 for r within a quarter turn of zero, where s = r^2.
#define FX_SINE_POLYNOMIAL(s)                                                                                          \
    FX_HORNER(s, FX_HORNER(s, FX_HORNER(s, 2.58730097e-06f, -0.000198011985f), 0.00833295193f), -0.166666552f)

/// (atan t - t) / t^3 for t from 0 to 1, where s = t^2.
#define FX_ATAN_HIGH_TERMS(s)                                                                                          \
    FX_HORNER(s, FX_HORNER(s, FX_HORNER(s, 0.00292062387f, -0.0163676757f), 0.0432114862f), -0.0755218565f)
#define FX_ATAN_POLYNOMIAL(s)                                                                                          \
    FX_HORNER(s, FX_HORNER(s, FX_HORNER(s, FX_HORNER(s, FX_ATAN_HIGH_TERMS(s), 0.106659926f), -0.142110527f),          \
                           0.199937731f), -0.333331525f)

/// x - n * ln 2, with ln 2 in two pieces of which the first multiplies exactly.
#define FX_REDUCE_BY_LN_2(x, n) fx_multiply_add(n, -1.42860677e-06f, fx_multiply_add(n, -0.693145752f, x))

/// 2^f for f from 0 to 1.
#define FX_EXP2_HIGH_TERMS(f)                                                                                          \
    FX_HORNER(f, FX_HORNER(f, FX_HORNER(f, 0.00187931862f, 0.00899099465f), 0.0558186769f), 0.240159273f)
#define FX_EXP2_POLYNOMIAL(f) FX_HORNER(f, FX_HORNER(f, FX_EXP2_HIGH_TERMS(f), 0.693151737f), 1.0f)

/// The bits of the float nearest to the square root of 1/2.
#define FX_SQRT_HALF_BITS 0x3f3504f3

/// log2(1 + f) / f for 1 + f within a factor of the square root of 2 of 1, where s = f^2. The high terms use Estrin's
/// scheme, which shortens the chain of dependent steps.
#define FX_LOG2_HIGH_TERMS(f, s)                                                                                       \
    FX_HORNER(s, FX_HORNER(s, FX_HORNER(f, 0.125837922f, -0.207271427f), FX_HORNER(f, 0.215716034f, -0.238944635f)),   \
              FX_HORNER(f, 0.287916183f, -0.360703677f))
#define FX_LOG2_POLYNOMIAL(f, s)                                                                                       \
    FX_HORNER(f, FX_HORNER(f, FX_HORNER(f, FX_LOG2_HIGH_TERMS(f, s), 0.480910659f), -0.721347332f), 1.44269502f)
