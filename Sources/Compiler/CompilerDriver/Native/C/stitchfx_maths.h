// Metal's maths for effects in C, on float, float2, float3 and float4. stitchfx_effect.h includes it.
//
// A number may stand for a vector, as in `clamp(color, 0, 1)`.
//
// `mix` is `stitchfx_mix` here, and so on. StitchFX gives a file the short name only if the file calls it and does not
// declare it, so a function or a param of your own may have the same name.
#ifndef STITCHFX_MATHS_H
#define STITCHFX_MATHS_H

#include <math.h>

/// Vector types, with arithmetic and swizzles such as `.xy` and `.rgb`.
typedef float float2 __attribute__((ext_vector_type(2)));
typedef float float3 __attribute__((ext_vector_type(3)));
typedef float float4 __attribute__((ext_vector_type(4)));

#define STITCHFX_VECTOR_ static inline __attribute__((overloadable))
// An integer converts equally well to a number and to a vector, and `enable_if` breaks the tie.
#define STITCHFX_SCALAR_ static inline __attribute__((overloadable, enable_if(1, "")))

#define STITCHFX_FOR_VECTORS_(define, ...) \
    define(float2, 2, __VA_ARGS__) define(float3, 3, __VA_ARGS__) define(float4, 4, __VA_ARGS__)
#define STITCHFX_EACH_(T, count, signature, component)          \
    STITCHFX_VECTOR_ T signature {                              \
        T result;                                               \
        for (int i = 0; i < count; i++) result[i] = component;  \
        return result;                                          \
    }

// MARK: The C library's functions, for each component. A number still gets the library's own answer.

#define STITCHFX_EACH_1_(T, count, name, function) STITCHFX_EACH_(T, count, name(T x), function(x[i]))
#define STITCHFX_EACH_2_(T, count, name, function) STITCHFX_EACH_(T, count, name(T x, T y), function(x[i], y[i]))
#define STITCHFX_UNARY_(name)                                            \
    STITCHFX_SCALAR_ double name(double x) { return __builtin_##name(x); } \
    STITCHFX_FOR_VECTORS_(STITCHFX_EACH_1_, name, name##f)
#define STITCHFX_BINARY_(name)                                                        \
    STITCHFX_SCALAR_ double name(double x, double y) { return __builtin_##name(x, y); } \
    STITCHFX_FOR_VECTORS_(STITCHFX_EACH_2_, name, name##f)

// <tgmath.h> makes macros of these names.
#ifndef sin
STITCHFX_UNARY_(floor) STITCHFX_UNARY_(ceil) STITCHFX_UNARY_(round) STITCHFX_UNARY_(sqrt)
STITCHFX_UNARY_(sin) STITCHFX_UNARY_(cos) STITCHFX_UNARY_(tan) STITCHFX_UNARY_(tanh)
STITCHFX_UNARY_(exp) STITCHFX_UNARY_(exp2) STITCHFX_UNARY_(log) STITCHFX_UNARY_(log2)
STITCHFX_BINARY_(pow) STITCHFX_BINARY_(fmod) STITCHFX_BINARY_(atan2)
#endif

#ifndef abs
int abs(int);
STITCHFX_SCALAR_ float abs(float x) { return fabsf(x); }
STITCHFX_FOR_VECTORS_(STITCHFX_EACH_1_, abs, fabsf)
#endif

// MARK: Common functions

STITCHFX_SCALAR_ float stitchfx_step(float edge, float x) { return x < edge ? 0 : 1; }
STITCHFX_SCALAR_ float stitchfx_sign(float x) { return (x > 0) - (x < 0); }
// A tiny negative number would round up to 1.
STITCHFX_SCALAR_ float stitchfx_fract(float x) { return fminf(x - floorf(x), 0x1.fffffep-1f); }
STITCHFX_SCALAR_ float stitchfx_rsqrt(float x) { return 1 / sqrtf(x); }
STITCHFX_FOR_VECTORS_(STITCHFX_EACH_1_, stitchfx_rsqrt, stitchfx_rsqrt)
STITCHFX_FOR_VECTORS_(STITCHFX_EACH_2_, stitchfx_step, stitchfx_step)
STITCHFX_FOR_VECTORS_(STITCHFX_EACH_1_, stitchfx_sign, stitchfx_sign)
STITCHFX_FOR_VECTORS_(STITCHFX_EACH_1_, stitchfx_fract, stitchfx_fract)

#define STITCHFX_COMMON_(T, count, linkage)                                                       \
    linkage T stitchfx_min(T x, T y) { return __builtin_elementwise_min(x, y); }                  \
    linkage T stitchfx_max(T x, T y) { return __builtin_elementwise_max(x, y); }                  \
    linkage T stitchfx_clamp(T x, T low, T high) { return stitchfx_min(stitchfx_max(x, low), high); } \
    linkage T stitchfx_saturate(T x) { return stitchfx_clamp(x, 0, 1); }                          \
    linkage T stitchfx_mix(T from, T to, T amount) { return from + (to - from) * amount; }        \
    linkage T stitchfx_smoothstep(T low, T high, T x) {                                           \
        T share = stitchfx_saturate((x - low) / (high - low));                                    \
        return share * share * (3 - 2 * share);                                                   \
    }
STITCHFX_COMMON_(float, 1, STITCHFX_SCALAR_)
STITCHFX_FOR_VECTORS_(STITCHFX_COMMON_, STITCHFX_VECTOR_)

// MARK: Geometry

#define STITCHFX_GEOMETRY_(T, count, linkage)                                          \
    linkage float stitchfx_dot(T x, T y) {                                             \
        float sum = 0;                                                                 \
        for (int i = 0; i < count; i++) sum += x[i] * y[i];                            \
        return sum;                                                                    \
    }                                                                                  \
    linkage float stitchfx_length_squared(T x) { return stitchfx_dot(x, x); }          \
    linkage float stitchfx_length(T x) { return sqrtf(stitchfx_dot(x, x)); }           \
    linkage float stitchfx_distance(T x, T y) { return stitchfx_length(x - y); }       \
    linkage T stitchfx_normalize(T x) { return x / stitchfx_length(x); }               \
    linkage T stitchfx_reflect(T x, T normal) { return x - 2 * stitchfx_dot(normal, x) * normal; }
STITCHFX_FOR_VECTORS_(STITCHFX_GEOMETRY_, STITCHFX_VECTOR_)

static inline float3 stitchfx_cross(float3 x, float3 y) { return x.yzx * y.zxy - x.zxy * y.yzx; }

// MARK: Constructors, as in `float4(rgb, 1)`. Where no parenthesis follows it, the name is still the type.

STITCHFX_VECTOR_ float2 stitchfx_float2(float2 all) { return all; }
STITCHFX_VECTOR_ float2 stitchfx_float2(float x, float y) { return (float2){x, y}; }
STITCHFX_VECTOR_ float3 stitchfx_float3(float3 all) { return all; }
STITCHFX_VECTOR_ float3 stitchfx_float3(float x, float y, float z) { return (float3){x, y, z}; }
STITCHFX_VECTOR_ float3 stitchfx_float3(float2 xy, float z) { return (float3){xy.x, xy.y, z}; }
STITCHFX_VECTOR_ float4 stitchfx_float4(float4 all) { return all; }
STITCHFX_VECTOR_ float4 stitchfx_float4(float x, float y, float z, float w) { return (float4){x, y, z, w}; }
STITCHFX_VECTOR_ float4 stitchfx_float4(float3 xyz, float w) { return (float4){xyz.x, xyz.y, xyz.z, w}; }
STITCHFX_VECTOR_ float4 stitchfx_float4(float2 xy, float z, float w) { return (float4){xy.x, xy.y, z, w}; }
STITCHFX_VECTOR_ float4 stitchfx_float4(float2 xy, float2 zw) { return (float4){xy.x, xy.y, zw.x, zw.y}; }

// MARK: The short names. StitchFX reads this list. Your own compiler or editor gets them all, unless you opt out.

#ifndef STITCHFX_NO_SHORT_NAMES
#define clamp(...) stitchfx_clamp(__VA_ARGS__)
#define cross(...) stitchfx_cross(__VA_ARGS__)
#define distance(...) stitchfx_distance(__VA_ARGS__)
#define dot(...) stitchfx_dot(__VA_ARGS__)
#define float2(...) stitchfx_float2(__VA_ARGS__)
#define float3(...) stitchfx_float3(__VA_ARGS__)
#define float4(...) stitchfx_float4(__VA_ARGS__)
#define fract(...) stitchfx_fract(__VA_ARGS__)
#define length(...) stitchfx_length(__VA_ARGS__)
#define length_squared(...) stitchfx_length_squared(__VA_ARGS__)
#define max(...) stitchfx_max(__VA_ARGS__)
#define min(...) stitchfx_min(__VA_ARGS__)
#define mix(...) stitchfx_mix(__VA_ARGS__)
#define normalize(...) stitchfx_normalize(__VA_ARGS__)
#define reflect(...) stitchfx_reflect(__VA_ARGS__)
#define rsqrt(...) stitchfx_rsqrt(__VA_ARGS__)
#define saturate(...) stitchfx_saturate(__VA_ARGS__)
#define sign(...) stitchfx_sign(__VA_ARGS__)
#define smoothstep(...) stitchfx_smoothstep(__VA_ARGS__)
#define step(...) stitchfx_step(__VA_ARGS__)
#endif

#endif
