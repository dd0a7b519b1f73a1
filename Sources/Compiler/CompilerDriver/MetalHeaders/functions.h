// The standard library's functions, as plain overloads, so that scalars widen to vectors in a call.
// In each list, V is a scalar or vector of S, and B and I are the bools and ints of its length.
// The dump names no namespace, so the functions that differ in `precise` are `noexcept` there.
#define STITCHFX_EACH_VECTOR(LIST, S) LIST(S##2, S, bool2, int2) LIST(S##3, S, bool3, int3) LIST(S##4, S, bool4, int4)
#define STITCHFX_EACH_LENGTH(LIST, S) LIST(S, S, bool, int) STITCHFX_EACH_VECTOR(LIST, S)

// These two lists are in `fast` and `precise` too.
#define STITCHFX_MATHS(V, S, B, I) \
    V acos(V), acosh(V), asin(V), asinh(V), atan(V), atanh(V), atan2(V, V) STITCHFX_PRECISION, ceil(V), copysign(V, V), cosh(V), \
        cospi(V), divide(V, V), exp(V), exp2(V), exp10(V), fabs(V), fdim(V, V), floor(V), fma(V, V, V), fmax(V, V), \
        fmax3(V, V, V), fmedian3(V, V, V), fmin(V, V), fmin3(V, V, V), fmod(V, V), fract(V), frexp(V, I &), \
        ldexp(V, I), log(V), log2(V), log10(V), modf(V, V &), pow(V, V) STITCHFX_PRECISION, powr(V, V), rint(V), round(V), rsqrt(V), \
        saturate(V), select(V, V, B), sincos(V, V &), sinh(V), sinpi(V), tan(V), tanh(V) STITCHFX_PRECISION, tanpi(V), trunc(V); \
    V sin(V) STITCHFX_PRECISION, cos(V) STITCHFX_PRECISION, sqrt(V) STITCHFX_PRECISION; \
    I ilogb(V); \
    STITCHFX_ORDERING(V)
#define STITCHFX_LENGTHS(V, S, B, I) \
    S distance(V, V) STITCHFX_PRECISION, length(V) STITCHFX_PRECISION; \
    V normalize(V) STITCHFX_PRECISION;

// Apple's metal_geometric has no function of scalars.
#define STITCHFX_GEOMETRY(V, S, B, I) \
    S dot(V, V), distance_squared(V, V), length_squared(V); \
    V faceforward(V, V, V), reflect(V, V), refract(V, V, S); \
    STITCHFX_LENGTHS(V, S, B, I)

#define STITCHFX_NEXT(V, S, B, I) V nextafter(V, V);

#define STITCHFX_ORDERING(V) \
    V abs(V), clamp(V, V, V), max(V, V), max3(V, V, V), median3(V, V, V), min(V, V), min3(V, V, V);

#define STITCHFX_FLOATS(V, S, B, I) \
    V mix(V, V, V), sign(V), smoothstep(V, V, V), step(V, V), dfdx(V), dfdy(V), fwidth(V); \
    B isfinite(V), isinf(V), isnan(V), isnormal(V), isordered(V, V), isunordered(V, V), signbit(V);

#define STITCHFX_INTEGERS(V, S, B, I) \
    V addsat(V, V), clz(V), ctz(V), extract_bits(V, uint, uint), hadd(V, V), \
        insert_bits(V, V, uint, uint), madhi(V, V, V), madsat(V, V, V), mulhi(V, V), \
        popcount(V), reverse_bits(V), rhadd(V, V), rotate(V, V), subsat(V, V), select(V, V, B); \
    STITCHFX_ORDERING(V)

#define STITCHFX_24_BITS(V, S, B, I) V mad24(V, V, V), mul24(V, V);

// U is the unsigned type of S's size.
#define STITCHFX_DIFFERENCES(S, U) U absdiff(S, S); U##2 absdiff(S##2, S##2); U##3 absdiff(S##3, S##3); U##4 absdiff(S##4, S##4);

#define STITCHFX_BOOLS(V, S, B, I) \
    bool all(V), any(V); \
    V select(V, V, B);

#define STITCHFX_PRECISION
namespace __stitchfx_metal {
STITCHFX_EACH_LENGTH(STITCHFX_MATHS, half) STITCHFX_EACH_LENGTH(STITCHFX_MATHS, float)
STITCHFX_EACH_LENGTH(STITCHFX_FLOATS, half) STITCHFX_EACH_LENGTH(STITCHFX_FLOATS, float)
STITCHFX_EACH_VECTOR(STITCHFX_GEOMETRY, half) STITCHFX_EACH_VECTOR(STITCHFX_GEOMETRY, float)
STITCHFX_EACH_LENGTH(STITCHFX_24_BITS, int) STITCHFX_EACH_LENGTH(STITCHFX_24_BITS, uint)
STITCHFX_EACH_LENGTH(STITCHFX_INTEGERS, char) STITCHFX_EACH_LENGTH(STITCHFX_INTEGERS, uchar)
STITCHFX_EACH_LENGTH(STITCHFX_INTEGERS, short) STITCHFX_EACH_LENGTH(STITCHFX_INTEGERS, ushort)
STITCHFX_EACH_LENGTH(STITCHFX_INTEGERS, int) STITCHFX_EACH_LENGTH(STITCHFX_INTEGERS, uint)
STITCHFX_EACH_LENGTH(STITCHFX_INTEGERS, long) STITCHFX_EACH_LENGTH(STITCHFX_INTEGERS, ulong)
STITCHFX_EACH_LENGTH(STITCHFX_BOOLS, bool)
STITCHFX_DIFFERENCES(char, uchar) STITCHFX_DIFFERENCES(uchar, uchar) STITCHFX_DIFFERENCES(short, ushort)
STITCHFX_DIFFERENCES(ushort, ushort) STITCHFX_DIFFERENCES(int, uint) STITCHFX_DIFFERENCES(uint, uint)
STITCHFX_DIFFERENCES(long, ulong) STITCHFX_DIFFERENCES(ulong, ulong)

#define STITCHFX_VARIANTS \
    STITCHFX_EACH_LENGTH(STITCHFX_MATHS, float) STITCHFX_EACH_LENGTH(STITCHFX_NEXT, float) \
    STITCHFX_EACH_VECTOR(STITCHFX_LENGTHS, float)
namespace fast { STITCHFX_VARIANTS }
#undef STITCHFX_PRECISION
#define STITCHFX_PRECISION noexcept
namespace precise { STITCHFX_VARIANTS }

half3 cross(half3, half3);
float3 cross(float3, float3);
void discard_fragment();

uint pack_float_to_unorm4x8(float4), pack_float_to_snorm4x8(float4), pack_half_to_unorm4x8(half4),
    pack_half_to_snorm4x8(half4), pack_float_to_unorm2x16(float2), pack_float_to_snorm2x16(float2),
    pack_half_to_unorm2x16(half2), pack_half_to_snorm2x16(half2);
uint pack_float_to_srgb_unorm4x8(float4), pack_half_to_srgb_unorm4x8(half4), pack_float_to_unorm10a2(float4),
    pack_half_to_unorm10a2(half4);
ushort pack_float_to_unorm565(float3), pack_half_to_unorm565(half3);
float4 unpack_unorm4x8_srgb_to_float(uint), unpack_unorm10a2_to_float(uint);
half4 unpack_unorm4x8_srgb_to_half(uint), unpack_unorm10a2_to_half(uint);
float3 unpack_unorm565_to_float(ushort);
half3 unpack_unorm565_to_half(ushort);
float4 unpack_unorm4x8_to_float(uint), unpack_snorm4x8_to_float(uint);
half4 unpack_unorm4x8_to_half(uint), unpack_snorm4x8_to_half(uint);
float2 unpack_unorm2x16_to_float(uint), unpack_snorm2x16_to_float(uint);
half2 unpack_unorm2x16_to_half(uint), unpack_snorm2x16_to_half(uint);
}  // namespace __stitchfx_metal

namespace __stitchfx_metal_310 {
STITCHFX_EACH_LENGTH(STITCHFX_NEXT, half) STITCHFX_EACH_LENGTH(STITCHFX_NEXT, float)
}

namespace __stitchfx_metal_400 {
uint pack_float_to_snorm10a2(float4), pack_half_to_snorm10a2(half4);
float4 unpack_snorm10a2_to_float(uint);
half4 unpack_snorm10a2_to_half(uint);
}  // namespace __stitchfx_metal_400
