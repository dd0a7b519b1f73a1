// Vectors are classes, since clang's own vector types have no constructors. Their namespace holds no function of vectors,
// so that `sin(v)` needs `metal::` as it does in Xcode.
namespace __stitchfx {
template <class T, int N> struct vec;
template <class Vector> struct packed;

constexpr int not_a_number = 100;
template <class T> constexpr int components = __is_arithmetic(T) || __is_enum(T) ? 1 : not_a_number;
template <class T, int N> constexpr int components<vec<T, N>> = N;
template <class Vector> constexpr int components<packed<Vector>> = components<Vector>;

#define STITCHFX_ONE(p, a, b, c, d) p##a, p##b, p##c, p##d
#define STITCHFX_TWO(p, a, b, c, d) \
    STITCHFX_ONE(p##a, a, b, c, d), STITCHFX_ONE(p##b, a, b, c, d), STITCHFX_ONE(p##c, a, b, c, d), \
        STITCHFX_ONE(p##d, a, b, c, d)
#define STITCHFX_THREE(p, a, b, c, d) \
    STITCHFX_TWO(p##a, a, b, c, d), STITCHFX_TWO(p##b, a, b, c, d), STITCHFX_TWO(p##c, a, b, c, d), \
        STITCHFX_TWO(p##d, a, b, c, d)
#define STITCHFX_FOUR(p, a, b, c, d) \
    STITCHFX_THREE(p##a, a, b, c, d), STITCHFX_THREE(p##b, a, b, c, d), STITCHFX_THREE(p##c, a, b, c, d), \
        STITCHFX_THREE(p##d, a, b, c, d)

// Static members may have their own class's type. `VectorRules` checks their range and what is written through them.
template <class T> struct swizzles {
    static T STITCHFX_ONE(, x, y, z, w), STITCHFX_ONE(, r, g, b, a);
    static vec<T, 2> STITCHFX_TWO(, x, y, z, w), STITCHFX_TWO(, r, g, b, a);
    static vec<T, 3> STITCHFX_THREE(, x, y, z, w), STITCHFX_THREE(, r, g, b, a);
    static vec<T, 4> STITCHFX_FOUR(, x, y, z, w), STITCHFX_FOUR(, r, g, b, a);
};

#define STITCHFX_EACH(Result, expression) \
    { \
        Result result{}; \
        for (int i = 0; i < N; i++) result[i] = expression; \
        return result; \
    }
#define STITCHFX_BINARY(Result, op) \
    friend constexpr Result operator op(V a, V b) STITCHFX_EACH(Result, a[i] op b[i]) \
    friend constexpr Result operator op(V a, T b) STITCHFX_EACH(Result, a[i] op b) \
    friend constexpr Result operator op(T a, V b) STITCHFX_EACH(Result, a op b[i])
#define STITCHFX_ARITHMETIC(op) \
    STITCHFX_BINARY(V, op) \
    friend constexpr V &operator op##=(V &a, V b) { return a = a op b; }
#define STITCHFX_NO_FLOAT(op) \
    template <class S, when<__is_floating_point(S)> = 0> friend V operator op(V, S) = delete; \
    template <class S, when<__is_floating_point(S)> = 0> friend V operator op(S, V) = delete; \
    template <class S, when<__is_floating_point(S)> = 0> friend V operator op##=(V &, S) = delete;
#define STITCHFX_COMMON \
    typedef vec<T, N> V; \
    typedef vec<bool, N> Mask; \
    STITCHFX_ARITHMETIC(+) STITCHFX_ARITHMETIC(-) STITCHFX_ARITHMETIC(*) STITCHFX_ARITHMETIC(/) \
    STITCHFX_BINARY(Mask, ==) STITCHFX_BINARY(Mask, !=) STITCHFX_BINARY(Mask, <) STITCHFX_BINARY(Mask, <=) \
    STITCHFX_BINARY(Mask, >) STITCHFX_BINARY(Mask, >=) STITCHFX_BINARY(Mask, &&) STITCHFX_BINARY(Mask, ||) \
    friend constexpr V operator+(V a) { return a; } \
    friend constexpr V operator-(V a) STITCHFX_EACH(V, -a[i]) \
    friend constexpr Mask operator!(V a) STITCHFX_EACH(Mask, !a[i]) \
    friend V &operator++(V &v) { return v; } \
    friend V &operator--(V &v) { return v; } \
    friend V operator++(V &v, int) { return v; } \
    friend V operator--(V &v, int) { return v; }

// clang loads every operator of a name that a namespace has, so the many integer vectors keep theirs apart.
namespace floating {
template <class T, int N> struct operators { STITCHFX_COMMON };
}
namespace integral {
template <class T, int N> struct operators {
    STITCHFX_COMMON
    STITCHFX_ARITHMETIC(%) STITCHFX_ARITHMETIC(&) STITCHFX_ARITHMETIC(|) STITCHFX_ARITHMETIC(^)
    STITCHFX_ARITHMETIC(<<) STITCHFX_ARITHMETIC(>>)
    STITCHFX_NO_FLOAT(+) STITCHFX_NO_FLOAT(-) STITCHFX_NO_FLOAT(*) STITCHFX_NO_FLOAT(/)
    friend constexpr V operator~(V a) STITCHFX_EACH(V, ~a[i])
    template <class U, when<!__is_same(T, U)> = 0> friend V operator<<(V, vec<U, N>) { return {}; }
    template <class U, when<!__is_same(T, U)> = 0> friend V operator>>(V, vec<U, N>) { return {}; }
};
}  // namespace integral
template <class T, int N, bool = __is_integral(T)> struct operators : floating::operators<T, N> {};
template <class T, int N> struct operators<T, N, true> : integral::operators<T, N> {};

template <class Vector, class Part> constexpr void append(Vector &whole, int &count, Part part) {
    if constexpr (components<Part> == 1) {
        whole[count++] = part;
    } else {
        for (int i = 0; i < components<Part>; i++) whole[count++] = part[i];
    }
}

// Metal lets a cast drop components, as in half3(color). The constructor of several parts has two before its pack, or
// clang would try it for each overload of each call that has a scalar, and take thrice as long.
#define STITCHFX_MEMBERS(N, component) \
    vec() = default; \
    template <class U, int M, when<(M >= N)> = 0> explicit constexpr vec(vec<U, M> other) : vec(T()) { \
        for (int i = 0; i < N; i++) (*this)[i] = other[i]; \
    } \
    template <class U> explicit vec(packed<vec<U, N>>) {} \
    template <class A, class B, class... Rest, int Count = ((components<A> + components<B>) + ... + components<Rest>), \
              when<(Count == N && Count > 2 + sizeof...(Rest))> = 0> \
    constexpr vec(A a, B b, Rest... rest) : vec(T()) { \
        int count = 0; \
        append(*this, count, a), append(*this, count, b), (append(*this, count, rest), ...); \
    } \
    template <class S, when<__is_same(S, T) && !__is_same(S, bool)> = 0> explicit operator S() const; \
    constexpr T &operator[](int i) { return component; } \
    constexpr const T &operator[](int i) const { return component; }

// Scalars have constructors that are no templates, so that braces do not narrow them. Too few are for braces alone, which
// `VectorRules` checks.
template <class T> struct alignas(2 * sizeof(T)) vec<T, 2> : swizzles<T>, operators<T, 2> {
    T x, y;
    constexpr vec(T all) : x(all), y(all) {}
    constexpr vec(T x, T y) : x(x), y(y) {}
    STITCHFX_MEMBERS(2, i == 0 ? x : y)
};

template <class T> struct alignas(4 * sizeof(T)) vec<T, 3> : swizzles<T>, operators<T, 3> {
    T x, y, z;
    constexpr vec(T all) : x(all), y(all), z(all) {}
    constexpr vec(T x, T y) : x(x), y(y), z() {}
    constexpr vec(T x, T y, T z) : x(x), y(y), z(z) {}
    STITCHFX_MEMBERS(3, i == 0 ? x : i == 1 ? y : z)
};

template <class T> struct alignas(4 * sizeof(T)) vec<T, 4> : swizzles<T>, operators<T, 4> {
    T x, y, z, w;
    constexpr vec(T all) : x(all), y(all), z(all), w(all) {}
    constexpr vec(T x, T y) : x(x), y(y), z(), w() {}
    constexpr vec(T x, T y, T z) : x(x), y(y), z(z), w() {}
    constexpr vec(T x, T y, T z, T w) : x(x), y(y), z(z), w(w) {}
    STITCHFX_MEMBERS(4, i == 0 ? x : i == 1 ? y : i == 2 ? z : w)
};

// Nothing can be read out of a packed vector at compile time, so its constructors need not keep their arguments.
template <class T, int N> struct packed<vec<T, N>> : swizzles<T>, operators<T, N> {
    packed() = default;
    constexpr packed(vec<T, N>) : storage{} {}
    template <class... Parts, when<(components<Parts> + ... + 0) == N || (components<Parts> + ... + 0) == 1> = 0>
    constexpr packed(Parts...) : storage{} {}
    operator vec<T, N>() const;

    T &operator[](int);
    const T &operator[](int) const;
    packed &operator+=(vec<T, N>), &operator-=(vec<T, N>), &operator*=(vec<T, N>), &operator/=(vec<T, N>);

  private:
    T storage[N];
};

template <class T> constexpr bool has_bits = components<__remove_cv(T)> != not_a_number || __is_pointer(T);
}  // namespace __stitchfx

// The assertion instantiates the class, so that the precompiled header holds it.
#define STITCHFX_VECTOR(T, N) \
    typedef __stitchfx::vec<T, N> T##N, vector_##T##N, simd_##T##N; \
    typedef __stitchfx::packed<T##N> packed_##T##N; \
    static_assert(sizeof(T##N) == alignof(T##N));
#define STITCHFX_VECTORS(T) STITCHFX_VECTOR(T, 2) STITCHFX_VECTOR(T, 3) STITCHFX_VECTOR(T, 4)
STITCHFX_VECTORS(bool) STITCHFX_VECTORS(char) STITCHFX_VECTORS(uchar) STITCHFX_VECTORS(short) STITCHFX_VECTORS(ushort)
STITCHFX_VECTORS(int) STITCHFX_VECTORS(uint) STITCHFX_VECTORS(long) STITCHFX_VECTORS(ulong)
STITCHFX_VECTORS(half) STITCHFX_VECTORS(float)

// Specification 2.14: for scalars and vectors of one size.
template <class To, class From,
          __stitchfx::when<sizeof(To) == sizeof(From) && __stitchfx::has_bits<To> && __stitchfx::has_bits<From>> = 0>
To as_type(From);
