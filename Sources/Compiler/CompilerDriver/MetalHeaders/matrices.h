namespace __stitchfx {
template <class Given, class Column> using exactly = when<__is_same(Given, Column) || __is_same(Given, packed<Column>)>;

// C columns of R rows. Apple's products deduce one element type from both sides, so `m * 2` fails where `m * 2.0` does
// not. It has no `-m`, and no `m *= m`.
template <class T, int C, int R = C> struct matrix {
    typedef vec<T, R> Column;
    typedef vec<T, C> Row;

    matrix() = default;
    explicit matrix(T);
    template <class U> explicit matrix(matrix<U, C, R>) {}
    template <int N = C, when<N == 2> = 0> constexpr matrix(Column a, Column b) : columns{a, b} {}
    template <int N = C, when<N == 3> = 0> constexpr matrix(Column a, Column b, Column c) : columns{a, b, c} {}
    template <int N = C, when<N == 4> = 0>
    constexpr matrix(Column a, Column b, Column c, Column d) : columns{a, b, c, d} {}
    template <class... Elements, when<sizeof...(Elements) == C * R && (components<Elements> + ... + 0) == C * R> = 0>
    matrix(Elements...) {}

    Column &operator[](int);
    const Column &operator[](int) const;

    friend matrix operator+(matrix, matrix) { return {}; }
    friend matrix operator-(matrix, matrix) { return {}; }
    template <class S, when<__is_same(S, T)> = 0> friend matrix operator*(matrix, S) { return {}; }
    template <class S, when<__is_same(S, T)> = 0> friend matrix operator*(S, matrix) { return {}; }
    template <class S, when<__is_same(S, T)> = 0> friend matrix operator/(matrix, S) { return {}; }
    template <class V, exactly<V, Row> = 0> friend Column operator*(matrix, V) { return {}; }
    template <class V, exactly<V, Column> = 0> friend Row operator*(V, matrix) { return {}; }
    template <int K> friend matrix<T, K, R> operator*(matrix, matrix<T, K, C>) { return {}; }
    matrix &operator+=(matrix), &operator-=(matrix), &operator*=(T), &operator/=(T);

    Column columns[C];
};

// Apple's matrices are in `metal`, so their arguments alone find these.
template <class T, int N> vec<T, N> &operator*=(vec<T, N> &, matrix<T, N, N>);
template <class T, int C, int R> matrix<T, R, C> transpose(matrix<T, C, R>);
template <class T, int N> T determinant(matrix<T, N, N>);
}  // namespace __stitchfx

#define STITCHFX_MATRIX(T, C, R) \
    typedef __stitchfx::matrix<T, C, R> matrix_##T##C##x##R, simd_##T##C##x##R; \
    namespace __stitchfx_metal { typedef __stitchfx::matrix<T, C, R> T##C##x##R; }
#define STITCHFX_MATRICES(T, C) STITCHFX_MATRIX(T, C, 2) STITCHFX_MATRIX(T, C, 3) STITCHFX_MATRIX(T, C, 4)
STITCHFX_MATRICES(half, 2) STITCHFX_MATRICES(half, 3) STITCHFX_MATRICES(half, 4)
STITCHFX_MATRICES(float, 2) STITCHFX_MATRICES(float, 3) STITCHFX_MATRICES(float, 4)

namespace __stitchfx_metal {
using __stitchfx::determinant, __stitchfx::matrix, __stitchfx::transpose, __stitchfx::vec;
template <class T, int N> using packed_vec = __stitchfx::packed<vec<T, N>>;
}  // namespace __stitchfx_metal
