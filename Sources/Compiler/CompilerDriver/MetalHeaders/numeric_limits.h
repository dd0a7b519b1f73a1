// `numeric_limits`. Each constant's value is a template's argument, so that `known` spells it as a number.
namespace __stitchfx {
template <class T, bool IsInteger, bool IsFloat, bool IsSigned, int Digits, int Digits10, int MaxDigits10, int MinExponent,
          int MinExponent10, int MaxExponent, int MaxExponent10>
struct limits {
    static constexpr known<bool, true> is_specialized = true, is_bounded = true;
    static constexpr known<bool, IsSigned> is_signed = IsSigned;
    static constexpr known<bool, IsInteger> is_integer = IsInteger, is_exact = IsInteger;
    static constexpr known<bool, IsFloat> has_infinity = IsFloat, has_quiet_NaN = IsFloat;
    static constexpr known<int, 2> radix = 2;
    static constexpr known<int, Digits> digits = Digits;
    static constexpr known<int, Digits10> digits10 = Digits10;
    static constexpr known<int, MaxDigits10> max_digits10 = MaxDigits10;
    static constexpr known<int, MinExponent> min_exponent = MinExponent;
    static constexpr known<int, MinExponent10> min_exponent10 = MinExponent10;
    static constexpr known<int, MaxExponent> max_exponent = MaxExponent;
    static constexpr known<int, MaxExponent10> max_exponent10 = MaxExponent10;
};

template <class T, int Digits = __is_same(T, bool) ? 1 : 8 * sizeof(T) - __is_signed(T)>
struct integer_limits : limits<T, true, false, __is_signed(T), Digits, Digits * 3 / 10, 0, 0, 0, 0, 0> {
    static constexpr T max() { return ~0ul >> (64 - Digits); }
    static constexpr T min() { return __is_signed(T) ? -max() - 1 : 0; }
    static constexpr T lowest() { return min(); }
    static constexpr T epsilon() { return 0; }
    static constexpr T round_error() { return 0; }
    static constexpr T denorm_min() { return 0; }
    static constexpr T infinity() { return 0; }
    static constexpr T quiet_NaN() { return 0; }
};
}  // namespace __stitchfx

#define STITCHFX_FLOAT_LIMITS(T, largest, smallest, step, ...) \
    template <> struct numeric_limits<T> : __stitchfx::limits<T, false, true, true, __VA_ARGS__> { \
        static constexpr T max() { return largest; } \
        static constexpr T min() { return smallest; } \
        static constexpr T lowest() { return -largest; } \
        static constexpr T epsilon() { return step; } \
        static constexpr T round_error() { return 0.5; } \
        static constexpr T denorm_min() { return smallest; } \
        static constexpr T infinity() { return __builtin_inff(); } \
        static constexpr T quiet_NaN() { return __builtin_nanf(""); } \
    };

namespace __stitchfx_metal {
template <class T> struct numeric_limits : __stitchfx::integer_limits<T> {};
template <class T> struct numeric_limits<const T> : numeric_limits<T> {};
template <class T, int N> struct numeric_limits<vec<T, N>> {
    static vec<T, N> max(), min(), lowest(), epsilon(), round_error(), denorm_min(), infinity(), quiet_NaN();
};
STITCHFX_FLOAT_LIMITS(float, 0x1.fffffep127f, 0x1p-126f, 0x1p-23f, 24, 6, 9, -125, -37, 128, 38)
STITCHFX_FLOAT_LIMITS(half, 65504.0f, 0x1p-14f, 0x1p-10f, 11, 3, 5, -13, -4, 16, 4)
}  // namespace __stitchfx_metal
